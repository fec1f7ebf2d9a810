package oracle;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import oracle.MemoryFiles.Compiled;
import oracle.Protocol.FileFacts;
import oracle.Protocol.GeneratedClass;

/** Reads a compilation's trees at the moment when all are typed and none is rewritten. */
final class FactCollector implements TaskListener {
    private final JavacTask task;
    private final BooleanSupplier isFreeOfErrors;
    private final Consumer<FileFacts> send;
    private final List<SourceFile> files = new ArrayList<>();
    private final Declarations declarations = new Declarations();

    FactCollector(JavacTask task, BooleanSupplier isFreeOfErrors, Consumer<FileFacts> send) {
        this.task = task;
        this.isFreeOfErrors = isFreeOfErrors;
        this.send = send;
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            files.add(SourceFile.of((JCCompilationUnit) event.getCompilationUnit()));
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE && isFreeOfErrors.getAsBoolean()) {
            files.forEach(declarations::read);
            files.forEach(file -> send.accept(new UseScanner(file, declarations, new TypeNames(task.getTypes())).read()));
            files.clear();
        }
    }

    GeneratedClass describe(Compiled file) {
        String name = file.binaryName;
        return ClassFiles.describe(name, declarations.ofClass(name), file.bytes.toByteArray());
    }
}
