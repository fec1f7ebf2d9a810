// release: 8
import java.util.*;

public class Classes extends ArrayList<String> {
    private int count = 1;
    private static String text = "";
    private Classes() {}
    private int secret() { return count; }
    @Override public String toString() { return "own"; }

    class Inner {
        int id = count++;
        Inner() { this(0); }
        Inner(long unused) { text += id; }
        String reach() { modCount += 5; return secret() + Classes.super.toString() + modCount; }
        class Deeper { int sum() { return id + (count <<= 1); } }
    }

    static class Outside extends Inner { Outside(Classes outer) { outer.super(); } }

    static class Below extends Classes {}
    static class Beside {
        static int touch(Below below) { below.removeRange(0, 0); return ++below.modCount; }
    }

    static class Base {
        Base(Object unused) { early(); }
        void early() {}
    }

    enum Sign {
        PLUS("+"), MINUS("-") { @Override int apply(int i) { return -i; } };
        static final int COUNT = values().length;
        final String symbol;
        Sign(String symbol) { this.symbol = symbol; }
        int apply(int i) { return i; }
    }

    static class Size implements Comparable<Size> { public int compareTo(Size other) { return 7; } }

    public static void main(String[] args) {
        Classes outer = new Classes();
        Inner inner = outer.new Inner();
        System.out.println(inner.reach() + inner.new Deeper().sum() + new Outside(outer).id + text); // prints: 2[]55414
        long captured = args.length + 9;
        class Local extends Base {
            Local() { super(new Object() { public String toString() { return "" + captured; } }); }
            @Override void early() { System.out.println(captured); }
            Local again() { return new Local() {}; }
        }
        new Local().again(); // prints: 9
        // prints: 9
        System.out.println(outer.new Inner(2) { { id = -id; } }.id); // prints: -5
        System.out.println(Sign.valueOf("MINUS").apply(2) + Sign.PLUS.symbol + Sign.COUNT); // prints: -2+2
        System.out.println(Beside.touch(new Below())); // prints: 2
        Comparable<Size> bridged = new Size();
        System.out.println(bridged.compareTo(null)); // prints: 7
        System.out.println(Dropped.class.getDeclaredConstructors().length > 0); // prints: true
    }
}

/** Before release 11, the accessor of its constructor names a class whose code is dropped. */
class Dropped {
    private Dropped() { try {} catch (Error e) { new Object() {}; } }
    static class Maker { Object made = new Dropped(); }
}
