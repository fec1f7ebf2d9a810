package oracle;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import oracle.Protocol.Position;

/** A parsed file, and the positions of its trees. */
record SourceFile(JCCompilationUnit unit, String text) {
    private static final Pattern TRIVIA = Pattern.compile("(?:\\s++|/\\*(?s:.*?)\\*/|//[^\\r\\n]*)*");
    private static final Pattern KEYWORD_AND_TRIVIA = Pattern.compile("\\w+" + TRIVIA.pattern());
    private static final Pattern REST_OF_CONSTANT = Pattern.compile("(?:" + TRIVIA.pattern() + "[()])*" + TRIVIA.pattern());

    static SourceFile of(JCCompilationUnit unit) {
        try {
            return new SourceFile(unit, unit.getSourceFile().getCharContent(true).toString());
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    String path() {
        return unit.getSourceFile().getName();
    }

    /** False for a tree that javac made, such as an implicit {@code super()}. */
    boolean isWritten(JCTree tree) {
        return endOffset(tree) != Diagnostic.NOPOS;
    }

    Position start(JCTree tree) {
        return position(tree.getStartPosition());
    }

    Position end(JCTree tree) {
        return position(endOffset(tree));
    }

    /** Where the name of a declaration, an identifier, a member access or a method reference starts. */
    Position name(JCTree tree) {
        return position(nameOffset(tree));
    }

    private int nameOffset(JCTree tree) {
        return switch (tree) {
            case JCTree.JCFieldAccess access -> endOffset(tree) - access.name.length();
            case JCTree.JCMemberReference reference -> endOffset(tree) - (reference.sym.isConstructor() ? "new" : reference.name).length();
            // Type arguments may come first.
            case JCTree.JCIdent call when call.sym != null && call.sym.isConstructor() -> endOffset(tree) - call.name.length();
            case JCTree.JCClassDecl compact when (compact.mods.flags & Flags.IMPLICIT_CLASS) != 0 -> after(TRIVIA, 0);
            // javac places a class at its keyword.
            case JCTree.JCClassDecl declaration when !declaration.name.isEmpty() -> after(KEYWORD_AND_TRIVIA, tree.pos);
            case JCTree.JCTypeParameter parameter when parameter.annotations.nonEmpty() ->
                    after(TRIVIA, endOffset(parameter.annotations.last()));
            case JCTree.JCVariableDecl constant when constant.sym.isEnum() && constant.mods.annotations.nonEmpty() ->
                    after(TRIVIA, endOffset(constant.mods.annotations.last()));
            default -> tree.pos;
        };
    }

    /** Where the class body of an enum constant opens. */
    Position body(JCTree.JCVariableDecl constant) {
        var arguments = ((JCTree.JCNewClass) constant.init).args;
        return position(after(REST_OF_CONSTANT, arguments.isEmpty() ? nameOffset(constant) + constant.name.length() : endOffset(arguments.last())));
    }

    private int after(Pattern skipped, int offset) {
        Matcher matcher = skipped.matcher(text).region(offset, text.length());
        return matcher.lookingAt() ? matcher.end() : offset;
    }

    private int endOffset(JCTree tree) {
        return tree.getEndPosition(unit.endPositions);
    }

    private Position position(int offset) {
        int line = unit.getLineMap().getLineNumber(offset);
        return new Position(line, text.codePointCount(unit.getLineMap().getStartPosition(line), offset) + 1);
    }
}
