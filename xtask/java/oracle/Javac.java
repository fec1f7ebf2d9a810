package oracle;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import oracle.Protocol.Answer;
import oracle.Protocol.CompileError;
import oracle.Protocol.Request;

/** Runs a fresh compilation for each request, so that no program can affect another's answer. */
final class Javac {
    private static final List<String> COMMON_OPTIONS =
            List.of("-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "100000", "--limit-modules", "java.base");
    private static final List<String> VERDICT_OPTIONS = List.of("-XDshould-stop.ifNoError=FLOW");
    // Type every class before any is rewritten, and keep "a" + "b" as two literals.
    private static final List<String> FACTS_OPTIONS = List.of("-XDcompilePolicy=simple", "-XDallowStringFolding=false");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaBase javaBase;

    Javac() throws IOException {
        javaBase = new JavaBase(compiler.getStandardFileManager(null, Locale.ROOT, null));
    }

    Answer answer(Request request) {
        boolean wantsFacts = request.ask().equals("facts");
        MemoryFiles files = new MemoryFiles(javaBase, request);
        List<CompileError> errors = new ArrayList<>();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(describe(diagnostic));
            }
        };
        List<String> options = Stream.concat(COMMON_OPTIONS.stream(), (wantsFacts ? FACTS_OPTIONS : VERDICT_OPTIONS).stream()).toList();
        StringWriter output = new StringWriter();
        JavacTask task = (JavacTask) compiler.getTask(output, files, listener, options, null, files.compiled());
        Set<String> compiledPaths = Set.copyOf(request.compile());
        task.addTaskListener(new BodyDropper(task, compiledPaths));
        FactCollector collector = new FactCollector(task, compiledPaths, errors::isEmpty);
        if (wantsFacts) {
            task.addTaskListener(collector);
        }
        if (!task.call() && errors.isEmpty()) {
            return Answer.failed("javac crashed: " + output);
        }
        return new Answer(errors, wantsFacts && errors.isEmpty() ? collector.facts(files.generated()) : null, null);
    }

    private static CompileError describe(Diagnostic<? extends JavaFileObject> diagnostic) {
        String file = diagnostic.getSource() == null ? null : diagnostic.getSource().getName();
        Long line = diagnostic.getLineNumber() == Diagnostic.NOPOS ? null : diagnostic.getLineNumber();
        return new CompileError(file, line, diagnostic.getCode(), diagnostic.getMessage(Locale.ROOT));
    }
}
