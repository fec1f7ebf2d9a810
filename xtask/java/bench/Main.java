package bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * A javac that stays warm. It compiles each file that a line of stdin names, with the options in
 * its arguments, and answers with a line: {@code compiled}, or javac's messages.
 */
public final class Main {
    public static void main(String[] options) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var paths = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        // One file manager keeps the jars and the platform's classes open between compilations.
        try (var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            for (String path; (path = paths.readLine()) != null; ) {
                var messages = new StringWriter();
                var units = files.getJavaFileObjects(path);
                var task = javac.getTask(messages, files, null, List.of(options), null, units);
                System.out.println(task.call() ? "compiled" : messages.toString().replace('\n', ' '));
            }
        }
    }
}
