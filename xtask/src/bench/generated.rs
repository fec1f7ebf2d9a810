//! A generated project of any size: packages of classes that extend, hold and call one another,
//! and all use one `Hub`.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};

const CLASSES_PER_PACKAGE: usize = 40;

pub(super) const HUB: &str = "package app;

public final class Hub {
    public static final int SCALE = 3;
    private static int calls;

    public static int clamp(int value) {
        int limit = 1000;
        calls++;
        return Math.min(value, limit);
    }

    public static void note(String text) { calls += text.length(); }
    public static void note(long number) { note(\"#\" + number); }
    /*member*/
}
";

pub(super) struct Project {
    pub(super) folder: Utf8PathBuf,
    pub(super) classes: usize,
}

fn package(class: usize) -> String {
    format!("part{}", class / CLASSES_PER_PACKAGE)
}

impl Project {
    /// Writes a project of this many classes into a new folder in `parent`.
    pub(super) fn create(parent: &Utf8Path, classes: usize) -> Result<Self> {
        ensure!(classes >= 10, "a project has at least 10 classes");
        let project = Self { folder: parent.join(classes.to_string()), classes };
        let files = (0..classes).map(|class| (project.path(class), project.text(class)));
        for (path, text) in files.chain([(project.hub_path(), HUB.to_owned())]) {
            std::fs::create_dir_all(path.with_file_name(""))?;
            std::fs::write(&path, text)?;
        }
        Ok(project)
    }

    pub(super) fn hub_path(&self) -> Utf8PathBuf {
        self.folder.join("app/Hub.sl")
    }

    pub(super) fn path(&self, class: usize) -> Utf8PathBuf {
        self.folder.join(format!("app/{}/Unit{class}.sl", package(class)))
    }

    /// The text of `Unit<n>`. Each class uses three others, and every fourth starts a line of
    /// inheritance.
    pub(super) fn text(&self, n: usize) -> String {
        let mut random = fastrand::Rng::with_seed(n as u64);
        let [a, b, c] = [(); 3].map(|()| (n + random.usize(1..self.classes)) % self.classes);
        let imports =
            [a, b, c].map(|used| format!("import app.{}.Unit{used};\n", package(used))).concat();
        let (package, size) = (package(n), random.u32(2..90));
        let base = if n.is_multiple_of(4) { "Object".to_owned() } else { format!("Unit{}", n - 1) };
        format!(
            r#"package app.{package};

import app.Hub;
{imports}import java.util.ArrayList;
import java.util.List;

/** One part of the generated program. */
public class Unit{n} extends {base} implements Runnable {{
    public static final int LIMIT{n} = {size};
    private static final String TITLE = "unit " + LIMIT{n};
    private final List history = new ArrayList();
    public int[] counts{n} = new int[LIMIT{n}];
    public Unit{a} left{n};
    public Unit{b} right{n};
    protected double weight;

    public interface Listener{n} {{
        void changed(Unit{n} source, int amount);
    }}

    public Unit{n}() {{
        this({size}.5);
    }}

    public Unit{n}(double weight) {{
        this.weight = weight;
        Hub.note(TITLE);
    }}

    public int total{n}(int from) {{
        int sum = 0;
        for (int i = from; i < counts{n}.length; i++) {{
            sum += counts{n}[i] * Hub.SCALE;
        }}
        return Hub.clamp(sum);
    }}

    public int balance{n}(Unit{c} other, boolean strict) {{
        int mine = left{n}.total{a}(0) + right{n}.counts{b}[1];
        int theirs = other.total{c}(mine % Unit{c}.LIMIT{c});
        if (strict && mine > theirs) {{
            Hub.note(mine - theirs);
            return -1;
        }} else if (other.left{c} == null) {{
            return (int) (weight * mine);
        }}
        return mine < theirs ? mine : theirs;
    }}

    public String describe{n}(int kind) {{
        StringBuilder text = new StringBuilder(TITLE);
        switch (kind) {{
            case 0:
                text.append(": ").append(weight);
                break;
            case LIMIT{n}:
                text.append(left{n}.describe{a}(kind - 1));
                break;
            default:
                for (Object entry : history) {{
                    text.append(entry).append(',');
                }}
        }}
        return text.toString();
    }}

    public int parse{n}(String input) {{
        try {{
            return Integer.parseInt(input.trim()) + right{n}.total{b}(2);
        }} catch (NumberFormatException failure) {{
            Hub.note("bad input: " + failure.getMessage());
            return 0;
        }} finally {{
            history.add(input);
        }}
    }}

    public Listener{n} watch{n}(final int threshold) {{
        return new Listener{n}() {{
            public void changed(Unit{n} source, int amount) {{
                if (amount > threshold) {{
                    history.add(source.describe{n}(amount));
                }}
            }}
        }};
    }}

    @Override
    public void run() {{
        int rounds = Unit{a}.LIMIT{a};
        while (rounds-- > 0 && weight < 1e6) {{
            weight *= 1 + balance{n}(new Unit{c}(), rounds % 2 == 0);
        }}
        watch{n}(parse{n}("7")).changed(this, rounds);
    }}
}}
"#
        )
    }
}
