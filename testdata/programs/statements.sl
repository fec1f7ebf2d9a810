import java.io.IOException;
import java.util.*;
import static java.lang.Math.max;
import static java.lang.Integer.*;

/** Every statement, operator and form of literal. */
public class statements {
    private static final String PREFIX = "n" + 1 + '\t' + "\u0041\101";
    static final long MASK = 0xFF_FFL << 0b11 | 017;
    static volatile float ratio = .5f + 1e3f;
    transient double tiny = 0x1p-3;
    static int[][] table;

    static {
        table = new int[3][];
        table[0] = new int[] {1, -2, +3,};
    }

    strictfp static int operators(int a, long b, boolean flag) {
        a += b; a -= 1; a *= 2; a /= 3; a %= 4;
        a <<= 1; a >>= 1; a >>>= 1; a &= ~a; a ^= a--; a |= --a;
        flag = !flag && (a < b || a >= b) ^ a != 0 & b <= 1 | a == b;
        Integer boxed = a++;
        char letter = (char) ('a' + boxed % 26);
        short small = (byte) 300;
        return flag ? max(letter, small) : (int) (b >>> 2 >> 1) / MAX_VALUE;
    }

    int loops(List words, String... more) {
        int found = 0, limit = more.length;
        search:
        for (int i = 0, j = limit; i < j; i++, j--) {
            for (Object word : words) {
                if (word == null) continue search;
                else if (word instanceof String && ((String) word).isEmpty()) break search;
                else found++;
            }
        }
        while (found > limit) found >>= 1;
        do {
            ;
        } while (false);
        return found + more.clone()[0].length();
    }

    synchronized String choose(int number, String name) {
        final int three = 1 + 2;
        switch (number) {
            case 1:
            case three:
                int doubled = number * 2;
                return PREFIX + doubled;
            default:
                break;
        }
        switch (name) {
            case PREFIX: return int[].class.getName();
            case "other": return String.class.getName() + toHexString(number);
        }
        return null;
    }

    native void read() throws IOException;

    @SuppressWarnings("unused")
    void guarded(Map cache) throws Exception {
        try {
            synchronized (cache) {
                read();
            }
            assert cache.size() > 0 : "empty";
        } catch (IOException | IllegalStateException failure) {
            throw new Exception(failure);
        } catch (final RuntimeException other) {
            loops(new ArrayList(), other.getMessage(), choose(operators(1, MASK, true), ""));
        } finally {
            for (Iterator entries = cache.entrySet().iterator(); entries.hasNext();) {
                Map.Entry entry = (Map.Entry) entries.next();
                System.out.println(entry.getKey() + "=" + ratio * tiny);
            }
        }
    }
}
