// release: 22
public class Patterns {
    sealed interface Shape {}
    enum Dot implements Shape { SMALL, LARGE }
    record Pair<T>(T first, int second) implements Shape {
        Pair { second = Math.abs(second); }
    }
    record Broken(int value) { public int value() { throw new IllegalStateException(); } }

    static String name(Shape shape) {
        return switch (shape) {
            case null -> "null";
            case Dot.SMALL -> "small";
            case Dot _ -> "dot";
            case Pair<?>(String text, int n) when n > 1 -> text + n;
            case Pair<?>(Pair<?>(var inner, _), _) -> "inner " + inner;
            case Pair<?> other -> other.toString();
        };
    }

    static int length(Object value) {
        if (!(value instanceof String text)) return -1;
        return text.length();
    }

    static String fall(Object value) {
        String path = "";
        switch (value) {
            case String _: path += "s";
            case Integer _, Long _: path += "n"; break;
            default: path += "d";
        }
        return path;
    }

    public static void main(String[] args) {
        System.out.println(name(null) + name(Dot.SMALL) + name(Dot.LARGE)); // prints: nullsmalldot
        System.out.println(name(new Pair<>("a", -2)) + name(new Pair<>("a", 1))); // prints: a2Pair[first=a, second=1]
        System.out.println(name(new Pair<>(new Pair<>(null, 0), 0))); // prints: inner null
        System.out.println(length("ab") + " " + length(2) + fall("") + fall(1L) + fall(1.0)); // prints: 2 -1snnd
        System.out.println(new Pair<>(1, 2).equals(new Pair<>(1, -2))); // prints: true
        try {
            if (new Broken(1) instanceof Broken(int value)) System.out.println(value);
        } catch (MatchException e) {
            System.out.println(e.getCause()); // prints: java.lang.IllegalStateException
        }
        System.out.println(new StringBuilder(1L + switch (args.length) {
            case 0 -> { try { yield Integer.parseInt("x"); } catch (RuntimeException e) { yield 2; } }
            default -> 3;
        } + "!")); // prints: 3!
        // A `switch` of numbers makes a `?:` numeric, whatever the target.
        Object promoted = args == null ? 1.0 : (switch (args.length) { case 0 -> 'b'; default -> null; });
        Object inferred = args == null ? 1.0 : switch (args.length) { default -> java.util.Objects.requireNonNull(2); };
        Object mixed = args == null ? 1.0 : switch (args.length) { case 0 -> 3; default -> true; };
        System.out.println(promoted + " " + inferred + " " + mixed); // prints: 98.0 2.0 3
        int assigned;
        if (switch (Dot.LARGE) { case SMALL -> false; case LARGE -> args != null && (assigned = 4) > 0; }) {
            System.out.println(assigned); // prints: 4
        }
    }
}
