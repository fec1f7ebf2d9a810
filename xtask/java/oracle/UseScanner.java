package oracle;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oracle.Protocol.Expression;
import oracle.Protocol.Link;
import oracle.Protocol.Position;

/** Lists the names and expressions written in one typed file, each after its parts. */
final class UseScanner extends TreeScanner<Void, Tree> {
    private static final Set<String> KEYWORD_VARIABLES = Set.of("this", "super", "class");
    private static final String ARRAY_CLASS = "Array";

    final List<Link> links = new ArrayList<>();
    final List<Expression> expressions = new ArrayList<>();
    private final SourceFile file;
    private final Map<Symbol, Position> declarations;
    private final TypeNames names;
    /** The declarators of {@code T a, b;} share one type tree. */
    private final Set<Tree> seen = new HashSet<>();
    private final Set<Tree> typedByArgument = new HashSet<>();

    UseScanner(SourceFile file, Map<Symbol, Position> declarations, TypeNames names) {
        this.file = file;
        this.declarations = declarations;
        this.names = names;
    }

    @Override
    public Void scan(Tree node, Tree parent) {
        if (!(node instanceof JCTree tree) || node instanceof AnnotationTree || !seen.add(node)) {
            return null;
        }
        super.scan(node, node);
        if (ExpressionTree.class.isAssignableFrom(node.getKind().asInterface()) && file.isWritten(tree)) {
            addLinks(tree);
            if (isValue(tree, parent)) {
                addExpression(tree);
            }
        }
        return null;
    }

    @Override
    public Void visitClass(ClassTree node, Tree parent) {
        // javac copies the type after `new` into an anonymous class's header.
        return node.getSimpleName().isEmpty() ? scan(node.getMembers(), node) : super.visitClass(node, parent);
    }

    private void addLinks(JCTree tree) {
        if (tree instanceof JCTree.JCNewClass creation) {
            JCTree name = creation.clazz instanceof JCTree.JCTypeApply generic ? generic.clazz : creation.clazz;
            addLink(name, calledConstructor(creation));
        } else if (isName(tree) && TreeInfo.symbol(tree) != null) {
            Symbol symbol = TreeInfo.symbol(tree).baseSymbol();
            if (!KEYWORD_VARIABLES.contains(symbol.name.toString())) {
                addLink(tree, symbol);
            }
        }
    }

    private static Symbol calledConstructor(JCTree.JCNewClass creation) {
        if (creation.def == null) {
            return creation.constructor;
        }
        JCTree made = creation.def.defs.stream().filter(TreeInfo::isConstructor).findFirst().orElseThrow();
        return TreeInfo.symbol(TreeInfo.firstConstructorCall(made).meth);
    }

    private void addLink(JCTree name, Symbol symbol) {
        String kind = switch (symbol.getKind()) {
            case LOCAL_VARIABLE, EXCEPTION_PARAMETER, RESOURCE_VARIABLE, BINDING_VARIABLE -> "local";
            case PARAMETER -> "parameter";
            case FIELD, ENUM_CONSTANT -> "field";
            case METHOD -> "method";
            case CONSTRUCTOR -> "constructor";
            case PACKAGE -> "package";
            default -> "type";
        };
        String owner = symbol.owner instanceof Symbol.ClassSymbol ? symbol.owner.flatName().toString() : null;
        boolean ownerIsHidden = owner != null && (symbol.owner.flags() & (Flags.PUBLIC | Flags.PROTECTED)) == 0;
        links.add(new Link(file.name(name), TreeInfo.name(name).toString(), kind, declarations.get(symbol), owner, ownerIsHidden,
                names.signature(symbol)));
    }

    private static boolean isName(JCTree tree) {
        return tree instanceof JCTree.JCIdent || tree instanceof JCTree.JCFieldAccess;
    }

    private static boolean isValue(JCTree tree, Tree parent) {
        if (isName(tree)) {
            return TreeInfo.symbol(tree) instanceof Symbol.VarSymbol;
        }
        return tree.type != null && !(tree instanceof JCTree.JCParens && switch (parent.getKind()) {
            case IF, WHILE_LOOP, DO_WHILE_LOOP, SWITCH, SYNCHRONIZED -> true;
            default -> false;
        });
    }

    private void addExpression(JCTree tree) {
        if (isTypedByArgument(tree)) {
            typedByArgument.add(tree);
        }
        expressions.add(new Expression(file.start(tree), file.end(tree), tree.getKind().name(), names.of(tree.type),
                names.bounds(tree.type), typedByArgument.contains(tree)));
    }

    private boolean isTypedByArgument(JCTree tree) {
        if (tree instanceof JCTree.JCMethodInvocation call) {
            Symbol method = TreeInfo.symbol(call.meth);
            // An array's clone() is declared to return Object, and is typed by a rule of its own.
            return !method.owner.flatName().contentEquals(ARRAY_CLASS) && differ(method.type.getReturnType(), tree.type);
        }
        if (tree instanceof JCTree.JCFieldAccess access) {
            return differ(access.sym.type, tree.type);
        }
        if (tree instanceof JCTree.JCConditional conditional) {
            return typedByArgument.contains(conditional.truepart) || typedByArgument.contains(conditional.falsepart);
        }
        if (tree instanceof JCTree.JCArrayAccess element) {
            return typedByArgument.contains(element.indexed);
        }
        return tree instanceof JCTree.JCParens parentheses && typedByArgument.contains(parentheses.expr);
    }

    private boolean differ(Type declared, Type actual) {
        return !names.of(declared).equals(names.of(actual));
    }
}
