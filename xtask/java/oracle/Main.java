package oracle;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import oracle.Protocol.Answer;
import oracle.Protocol.Request;

/**
 * Answers questions about Java programs with javac: one JSON request on each line of stdin, and one
 * JSON answer on a line of stdout, in UTF-8. Requests share no state, and see only {@code java.base}.
 *
 * <pre>{@code
 * {"ask": "verdict",                 or "facts"
 *  "files": {"src/p/A.java": "..."}, path to text
 *  "compile": ["src/p/A.java"],      optional; the default is every file
 *  "roots": ["src"]}                 optional; the default is the top folder
 *
 * {"errors": [{"file", "line", "code", "message"}],
 *  "facts": {"links": [...], "expressions": [...], "classes": [...]},
 *  "failure": "..."}
 * }</pre>
 *
 * <p>A file that is not compiled is on the source path: class {@code p.B} loads from {@code
 * p/B.java} under a root. It is checked once loaded, except for the bodies of its methods.
 *
 * <p>{@code verdict} stops after flow analysis. {@code facts} also generates code, so it adds the
 * errors of that stage, and it answers with {@code facts} when there are no errors. {@code failure}
 * means that the request was malformed or that javac crashed; later requests are still served.
 *
 * <p>{@link Protocol} describes each record. Keys are in snake case, and null values are left out.
 * Lines and columns count from 1, columns in code points. Types are erased, and classes have their
 * binary names: {@code int[]}, {@code java.util.Map$Entry}, {@code p.A$1}, {@code null}.
 */
public final class Main {
    private static final int JAVA_VERSION = 17;

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        if (Runtime.version().feature() != JAVA_VERSION) {
            System.err.println("The oracle is javac " + JAVA_VERSION + ", but this JDK is " + Runtime.version());
            System.exit(1);
        }
        Gson gson = new GsonBuilder().setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES).create();
        Javac javac = new Javac();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Answer answer;
            try {
                answer = javac.answer(gson.fromJson(line, Request.class));
            } catch (RuntimeException exception) {
                answer = Answer.failed(Objects.requireNonNullElse(exception.getCause(), exception).toString());
            }
            System.out.writeBytes((gson.toJson(answer) + "\n").getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        }
    }
}
