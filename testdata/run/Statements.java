// release: 8
import java.util.*;

public class Statements {
    static final StringBuilder log = new StringBuilder();
    static void flush() { System.out.println(log); log.setLength(0); }

    static class Door implements AutoCloseable {
        final String name;
        Door(String name) { this.name = name; }
        public void close() { log.append(name); if (name.equals("!")) throw new IllegalStateException(); }
    }

    static int kept() {
        int i = 1;
        try { return i; } finally { i = 2; log.append(i); }
    }

    @SuppressWarnings("finally")
    static int overruled() {
        try { throw new Error(); } finally { return 3; }
    }

    static int locked(Object lock) {
        synchronized (lock) { return Thread.holdsLock(lock) ? 1 : 0; }
    }

    static int kind(String text) {
        switch (text) {
            case "Aa": return 1;
            default: int late; if (text.isEmpty()) return 0;
            case "BB": late = 2; return late;
        }
    }

    interface Checked { static void check(int i) { assert i > 0 : i; } }

    public static void main(String[] args) {
        log.append(kept()).append(overruled()).append(locked(log)).append(Thread.holdsLock(log));
        flush(); // prints: 2131false
        outer:
        for (int row : new int[] {0, 1, 2}) {
            for (long cell : Arrays.asList(0, 1)) {
                try {
                    try {
                        if (row == 1) continue outer;
                        if (row == 2) break outer;
                    } finally { log.append('i'); }
                } catch (RuntimeException | Error e) { log.append('?'); } finally { log.append(cell); }
            }
        }
        flush(); // prints: i0i1i0i0
        try (Door a = new Door("a"); Door none = null; Door b = new Door("!")) {
            throw new Error();
        } catch (Error e) { log.append(e.getSuppressed().length); }
        flush(); // prints: !a1
        int n = 0;
        do log.append(kind(new String[] {"Aa", "BB", "", "x"}[n])); while (++n < 4);
        switch (Thread.State.BLOCKED) {
            case NEW: log.append('n');
            case BLOCKED: log.append('b');
            case WAITING: log.append('w'); break;
            default: log.append('d');
        }
        flush(); // prints: 1202bw
        try { Checked.check(-5); } catch (AssertionError e) { log.append(e.getMessage()); }
        try { assert n == 0; } catch (AssertionError e) { log.append(e.getMessage()); }
        flush(); // prints: -5null
    }
}
