package oracle;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.tree.JCTree;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.util.ElementFilter;
import oracle.Protocol.Place;

/** Where each symbol of a program is declared. */
final class Declarations {
    private final Map<Symbol, Place> written = new HashMap<>();
    private final Map<String, Place> classes = new HashMap<>();

    void read(SourceFile file) {
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree node, Void unused) {
                // A constructor that javac makes may share its type parameters with one that is written.
                if (node instanceof JCTree.JCMethodDecl method && (method.sym.flags() & Flags.GENERATEDCONSTR) != 0) {
                    return null;
                }
                Symbol symbol = switch (node) {
                    case JCTree.JCClassDecl declaration -> declaration.sym;
                    case JCTree.JCMethodDecl method -> method.sym;
                    case JCTree.JCVariableDecl variable -> variable.sym;
                    case JCTree.JCTypeParameter parameter -> parameter.type.tsym;
                    case null, default -> null;
                };
                if (symbol != null) {
                    written.put(symbol, new Place(file.path(), file.name((JCTree) node)));
                }
                super.scan(node, unused);
                if (symbol instanceof ClassSymbol declared) {
                    addClass(declared);
                } else if (node instanceof JCTree.JCVariableDecl constant && symbol.getKind() == ElementKind.ENUM_CONSTANT
                        && constant.init instanceof JCTree.JCNewClass creation && creation.def != null) {
                    classes.put(creation.def.sym.flatName().toString(), new Place(file.path(), file.body(constant)));
                }
                return null;
            }
        }.scan(file.unit(), null);
    }

    private void addClass(ClassSymbol symbol) {
        classes.put(symbol.flatName().toString(), written.get(symbol));
    }

    /** The declared name, or what stands for it in the program; null for a symbol of a library. */
    Place of(Symbol symbol) {
        boolean isCompactFormal = symbol.getKind() == ElementKind.PARAMETER
                && (symbol.owner.flags() & Flags.COMPACT_RECORD_CONSTRUCTOR) != 0
                && ((MethodSymbol) symbol.owner).getParameters().contains(symbol);
        if (isCompactFormal) {
            return written.get(symbol.owner);
        }
        Place place = written.get(symbol);
        if (place != null || !(symbol instanceof MethodSymbol method) || !written.containsKey(symbol.owner)) {
            return place;
        }
        for (var field : ElementFilter.fieldsIn(symbol.owner.getEnclosedElements())) {
            if (symbol.owner.getKind() == ElementKind.RECORD && field.getSimpleName() == method.name && method.getParameters().isEmpty()) {
                return written.get(field);
            }
        }
        return written.get(symbol.owner);
    }

    Place ofClass(String binaryName) {
        return classes.get(binaryName);
    }
}
