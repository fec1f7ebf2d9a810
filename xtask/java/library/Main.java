package library;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.PackageElement;
import javax.tools.ToolProvider;

/**
 * Writes the erased API of {@code java.base} as SL stubs, into the folder that the argument names.
 *
 * <p>Each package becomes one file, which holds one compilation unit per top-level class, sorted by
 * name. A unit's first line is its package declaration, and its second is the class's header.
 */
public final class Main {
    private static final int JAVA_VERSION = 17;

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        if (Runtime.version().feature() != JAVA_VERSION) {
            System.err.println("The library is Java " + JAVA_VERSION + "'s, but this JDK is " + Runtime.version());
            System.exit(1);
        }
        // With -parameters, javac's model keeps the parameter names that the JDK was built with.
        List<String> options = List.of("-proc:none", "-parameters");
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        Api api = new Api(task.getElements(), task.getTypes());
        StubPrinter printer = new StubPrinter(api);
        for (PackageElement exported : api.packages()) {
            String stubs = api.classesIn(exported).stream().map(printer::unit).collect(Collectors.joining("\n"));
            if (!stubs.isEmpty()) {
                Files.writeString(Path.of(arguments[0], exported.getQualifiedName() + ".stubs"), stubs);
            }
        }
    }
}
