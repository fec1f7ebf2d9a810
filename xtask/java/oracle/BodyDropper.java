package oracle;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.List;
import java.util.Set;

/**
 * Replaces the method bodies of files on the source path with {@code throw null}. Even under {@code
 * -implicit:none}, javac would check them and load every class that they name.
 */
record BodyDropper(JavacTask task, Set<String> compiledPaths) implements TaskListener {
    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.PARSE || compiledPaths.contains(event.getSourceFile().getName())) {
            return;
        }
        TreeMaker make = TreeMaker.instance(((BasicJavacTask) task).getContext());
        new TreeScanner() {
            @Override
            public void visitMethodDef(JCTree.JCMethodDecl method) {
                // A constructor must still call its superclass's, and assign the final fields.
                if (method.body != null && !TreeInfo.isConstructor(method)) {
                    method.body.stats = List.of(make.Throw(make.Literal(TypeTag.BOT, null)));
                }
            }
        }.scan((JCTree) event.getCompilationUnit());
    }
}
