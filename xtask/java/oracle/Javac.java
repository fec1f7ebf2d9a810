package oracle;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import oracle.MemoryFiles.Compiled;
import oracle.Protocol.CompileError;
import oracle.Protocol.FileFacts;
import oracle.Protocol.GeneratedClass;
import oracle.Protocol.Reply;
import oracle.Protocol.Request;
import oracle.Protocol.Setting;

/** Runs a fresh compilation for each request. Only the class files of the last build outlive one. */
final class Javac {
    private static final List<String> COMMON_OPTIONS =
            List.of("-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "100000");
    private static final List<String> VERDICT_OPTIONS = List.of("-XDshould-stop.ifNoError=FLOW");
    // Type every class before any is rewritten, and keep "a" + "b" as two literals.
    private static final List<String> FACTS_OPTIONS = List.of("-XDcompilePolicy=simple", "-XDallowStringFolding=false");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final Libraries libraries;
    private Map<String, List<Compiled>> built = Map.of();

    Javac(Setting setting) throws IOException {
        libraries = new Libraries(compiler.getStandardFileManager(null, Locale.ROOT, null), setting);
    }

    Reply answer(Request request, Consumer<FileFacts> send) {
        String ask = request.ask();
        MemoryFiles files = new MemoryFiles(libraries, request.files(), ask.equals("change") ? built : Map.of());
        List<CompileError> errors = new ArrayList<>();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(describe(diagnostic));
            }
        };
        List<String> options = new ArrayList<>(COMMON_OPTIONS);
        options.addAll(switch (ask) {
            case "facts" -> FACTS_OPTIONS;
            case "build" -> List.of();
            default -> VERDICT_OPTIONS;
        });
        StringWriter output = new StringWriter();
        JavacTask task = (JavacTask) compiler.getTask(output, files, listener, options, null, files.sources());
        FactCollector collector = new FactCollector(task, errors::isEmpty, send);
        if (ask.equals("facts")) {
            task.addTaskListener(collector);
        }
        if (!task.call() && errors.isEmpty()) {
            return Reply.failed("javac crashed: " + output);
        }
        if (ask.equals("build")) {
            built = files.generated;
        }
        List<GeneratedClass> classes = ask.equals("facts") && errors.isEmpty()
                ? files.generated.values().stream().flatMap(List::stream).map(collector::describe).toList()
                : List.of();
        return new Reply(null, errors, classes, null);
    }

    private static CompileError describe(Diagnostic<? extends JavaFileObject> diagnostic) {
        String file = diagnostic.getSource() == null ? null : diagnostic.getSource().getName();
        Long line = diagnostic.getLineNumber() == Diagnostic.NOPOS ? null : diagnostic.getLineNumber();
        return new CompileError(file, line, diagnostic.getCode(), diagnostic.getMessage(Locale.ROOT));
    }
}
