//! A day's round on a Maven project with a dependency and a test.

use super::{CLIENTS, ERRORS, PLACE, Round, Step};

pub(super) const ROUND: Round =
    Round { name: "Maven", files: FILES, needs_sync: true, steps: STEPS };

const POM: &str = r#"<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.release>21</maven.compiler.release>
  </properties>
  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.1</version>
    </dependency>
  </dependencies>
</project>
"#;

const ORDER: &str = "package shop;

public class Order {
  public String describe() {
    return \"\";
  }
}
";

const TEST: &str = "package shop;

class OrderTest {
  String text = new Order().describe();
}
";

const FILES: &[(&str, &str)] = &[
    ("pom.xml", POM),
    ("src/main/java/shop/Order.java", ORDER),
    ("src/test/java/shop/OrderTest.java", TEST),
];

const LINE: &str = "trim(getline('.'))";
const IS_LISTING: &str = "pumvisible()";
const IMPORTS: &str = "join(filter(getline(1, '$'), {_, it -> it =~ '^import'}))";
const MISSING_NAMES: &str =
    "len(filter(v:lua.vim.diagnostic.get(), {_, it -> it.code == 'undefined-name'}))";
const TEST_LINE: &str = "trim(getbufoneline(bufnr('OrderTest.java'), 4))";

const STEPS: &[Step] = &[
    (
        "opens a file",
        ":set completeopt=menuone<CR>:edit src/main/java/shop/Order.java<CR>",
        CLIENTS,
        "1",
    ),
    ("lists a jar's classes", "4GoGsonBu<C-X><C-O>", IS_LISTING, "1"),
    ("imports the one that is chosen", "<C-Y>", IMPORTS, "import com.google.gson.GsonBuilder;"),
    ("lists what `new` may make", " builder = new <C-X><C-O>", IS_LISTING, "1"),
    ("puts the expected class first", "<C-Y>", LINE, "GsonBuilder builder = new GsonBuilder()"),
    ("lists a jar's methods", ".setPr<C-X><C-O>", IS_LISTING, "1"),
    (
        "completes a call",
        "<C-Y>",
        LINE,
        "GsonBuilder builder = new GsonBuilder().setPrettyPrinting()",
    ),
    ("reports a missing class", ";<CR>Gson gson = builder.create();<Esc>", MISSING_NAMES, "1"),
    (
        "fixes it",
        "^:lua vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find('^Import') end })<CR>",
        IMPORTS,
        "import com.google.gson.Gson; import com.google.gson.GsonBuilder;",
    ),
    ("the fixed file is clean", "/return<CR>Creturn gson.toJson(this);<Esc>", ERRORS, ""),
    (
        "jumps into the jar",
        "^ftftl<C-]>",
        "expand('%:t:r') .. ' ' .. expand('<cword>')",
        "Gson toJson",
    ),
    ("the jar's class is read-only", "", "&readonly", "1"),
    ("comes back", "<C-T>", PLACE, "Order.java: return gson.toJson(this);"),
    ("lists what may be overridden", "GOhashC<C-X><C-O>", IS_LISTING, "1"),
    ("overrides it", "<C-Y>", "getline(line('$') - 2)", "return super.hashCode();"),
    (
        "renames into a closed test",
        "<Esc>gg/describe<CR>:lua vim.lsp.buf.rename('json')<CR>",
        TEST_LINE,
        "String text = new Order().json();",
    ),
    ("the project is clean", ":wall<CR>", ERRORS, ""),
];
