package oracle;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import oracle.Protocol.Reply;
import oracle.Protocol.Request;
import oracle.Protocol.Setting;

/**
 * Answers questions about Java programs with javac, in lines of JSON in UTF-8. The first line of
 * stdin is a {@link Setting}, and each later one a {@link Request}. Each line of stdout is a {@link Reply}.
 *
 * <ul>
 *   <li>{@code verdict} gives a program's errors, up to flow analysis.
 *   <li>{@code build} also generates code, and keeps the class files.
 *   <li>{@code change} gives the verdict on some files, with the last build for the rest of the program.
 *   <li>{@code facts} generates code too. If there are no errors, it first gives one line for each file,
 *       and ends with the classes.
 * </ul>
 *
 * <p>A {@code failure} means that the request was malformed or that javac crashed; later requests are still
 * served. Keys are in snake case, and null values are left out. Lines and columns count from 1, columns in
 * code points.
 */
public final class Main {
    private static final int JAVA_VERSION = 25;
    private static final Gson GSON =
            new GsonBuilder().setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES).disableHtmlEscaping().create();

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        if (Runtime.version().feature() != JAVA_VERSION) {
            System.err.println("The oracle is javac " + JAVA_VERSION + ", but this JDK is " + Runtime.version());
            System.exit(1);
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Javac javac = new Javac(GSON.fromJson(input.readLine(), Setting.class));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            try {
                send(javac.answer(GSON.fromJson(line, Request.class), file -> send(Reply.of(file))));
            } catch (RuntimeException exception) {
                send(Reply.failed(Objects.requireNonNullElse(exception.getCause(), exception).toString()));
            }
        }
    }

    private static void send(Reply reply) {
        System.out.writeBytes((GSON.toJson(reply) + "\n").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
