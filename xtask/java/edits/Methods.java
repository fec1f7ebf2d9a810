package edits;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A file's text, and its outermost methods that have bodies. Typing those is most of javac's work. */
record Methods(String text, List<Method> all) {
    /** The offsets of a method's start, of its body's, and of its end. */
    record Method(int start, int body, int end) {}

    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    /** The text with an empty body for each method whose own text is not needed. Lines stay. */
    String keeping(Predicate<String> isNeeded) {
        var kept = new StringBuilder();
        int copied = 0;
        for (Method method : all) {
            if (!isNeeded.test(textOf(method))) {
                kept.append(text, copied, method.body).append("{ throw null; }");
                kept.repeat('\n', (int) text.substring(method.body, method.end).lines().count() - 1);
                copied = method.end;
            }
        }
        return kept.append(text, copied, text.length()).toString();
    }

    String textOf(Method method) {
        return text.substring(method.start, method.end);
    }

    /** How often each word is written outside the bodies. */
    Map<String, Long> outerWords() {
        var words = WORD.matcher(keeping(method -> false).replace("{ throw null; }", " ")).results();
        return words.collect(groupingBy(MatchResult::group, counting()));
    }

    static boolean mentions(String text, Set<String> words) {
        return words.stream().anyMatch(text::contains)
                && WORD.matcher(text).results().anyMatch(it -> words.contains(it.group()));
    }
}
