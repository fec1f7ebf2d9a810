// release: 8
import java.util.*;

public class Operators {
    static int calls;
    final int constant = 4;
    Integer box = 1;
    static String text = "";

    static Operators next(Operators it) { calls++; return it; }
    static void show(Object... all) { System.out.println(Arrays.deepToString(all)); }
    static <T extends Integer> int twice(T value) { return value * 2; }

    public static void main(String[] args) throws Throwable {
        byte b = 127; char c = 'a'; long l = 1; int i = 7; double nan = 0.0 / args.length;
        b++; c += 1.5; l <<= 33L; i /= 0.5; i -= 70000;
        show(b, c, l, i, ~l, -i >>> 28); // prints: [-128, b, 8589934592, -69986, -8589934593, 0]
        show(nan < 1, nan >= 1, !(nan > 1), nan != nan); // prints: [false, false, true, true]
        long[] wide = {1, 2};
        show(wide[0]++ + ++wide[1], wide, new int[1][2]); // prints: [4, [2, 3], [[0, 0]]]
        Operators it = new Operators();
        Character letter = 'x'; Byte small = 1;
        show(next(it).box++, next(it).box += 2, ++letter, small--, small, calls); // prints: [1, 4, y, 1, 0, 2]
        show(next(it).constant, calls, twice(4), (long) (Object) 3L); // prints: [4, 3, 8, 3]
        next(null).text += 'a';
        text += null;
        String[] words = {"w"};
        words[0] += 1 + 2 + "\1" + b + 1.0f;
        show(text, words[0].replace('\1', '|')); // prints: [anull, w3|-1281.0]
        StringBuilder changing = new StringBuilder("a");
        show("" + changing + changing.append("b")); // prints: [aab]
        show(i < 0 ? 98 : 'a', i < 0 ? null : 0, i > 0 ? "s" : 2.0, int.class); // prints: [b, null, 2.0, int]
        List<String> polluted = (List) Arrays.asList(1);
        Object unchecked = polluted.get(0);
        try {
            polluted.get(0).length();
        } catch (ClassCastException e) {
            show(unchecked); // prints: [1]
        }
        List<int[]> arrays = (List) polluted;
        show("" + arrays.get(0), i < 0 ? 1L << 33 : i, (long) (i < 0 ? b : i)); // prints: [1, 8589934592, -128]
        java.lang.invoke.MethodHandle length = java.lang.invoke.MethodHandles.lookup()
            .findVirtual(String.class, "length", java.lang.invoke.MethodType.methodType(int.class));
        show((int) length.invokeExact("four")); // prints: [4]
    }
}
