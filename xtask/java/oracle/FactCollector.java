package oracle;

import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.TreeInfo;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import oracle.Protocol.Expression;
import oracle.Protocol.Facts;
import oracle.Protocol.GeneratedClass;
import oracle.Protocol.Link;
import oracle.Protocol.Position;

/** Reads a compilation's trees at the moment when all are typed and none is rewritten. */
final class FactCollector implements TaskListener {
    private final JavacTask task;
    private final Set<String> compiledPaths;
    private final BooleanSupplier isFreeOfErrors;
    private final List<SourceFile> files = new ArrayList<>();
    private final Map<Symbol, Position> declarations = new HashMap<>();
    private final Map<String, Position> classPositions = new HashMap<>();
    private final List<Link> links = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();
    private boolean hasRead;

    FactCollector(JavacTask task, Set<String> compiledPaths, BooleanSupplier isFreeOfErrors) {
        this.task = task;
        this.compiledPaths = compiledPaths;
        this.isFreeOfErrors = isFreeOfErrors;
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            files.add(SourceFile.of((JCCompilationUnit) event.getCompilationUnit()));
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE && !hasRead && isFreeOfErrors.getAsBoolean()) {
            hasRead = true;
            files.forEach(this::readDeclarations);
            files.stream().filter(file -> compiledPaths.contains(file.path())).toList().forEach(this::readUses);
        }
    }

    Facts facts(Map<String, ByteArrayOutputStream> generated) {
        List<GeneratedClass> classes = new ArrayList<>();
        generated.forEach((name, bytes) -> classes.add(ClassFiles.describe(name, classPositions.get(name), bytes.toByteArray())));
        return new Facts(links, expressions, classes);
    }

    private void readDeclarations(SourceFile file) {
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree node, Void unused) {
                boolean declares = node instanceof JCTree.JCClassDecl || node instanceof JCTree.JCMethodDecl
                        || node instanceof JCTree.JCVariableDecl;
                Symbol symbol = declares ? TreeInfo.symbolFor((JCTree) node) : null;
                if (symbol != null) {
                    boolean isDefaultConstructor = (symbol.flags() & Flags.GENERATEDCONSTR) != 0;
                    declarations.put(symbol, isDefaultConstructor ? declarations.get(symbol.owner) : file.name((JCTree) node));
                }
                if (symbol instanceof Symbol.ClassSymbol) {
                    classPositions.put(symbol.flatName().toString(), declarations.get(symbol));
                }
                return super.scan(node, unused);
            }
        }.scan(file.unit(), null);
    }

    private void readUses(SourceFile file) {
        UseScanner scanner = new UseScanner(file, declarations, new TypeNames(task.getTypes()));
        scanner.scan(file.unit(), null);
        links.addAll(scanner.links);
        expressions.addAll(scanner.expressions);
    }
}
