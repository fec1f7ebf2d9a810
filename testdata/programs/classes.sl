// Member, inner, local and anonymous classes, and the ways they reach each other.

interface Greeter {
    int VOLUME = 3;

    String greet(String whom);

    default String shout(String whom) {
        return decorate(greet(whom));
    }

    private String decorate(String text) {
        return text + "!".repeat(VOLUME);
    }

    static Greeter silent() {
        return new Greeter() {
            @Override public String greet(String whom) { return ""; }
        };
    }
}

class Outer implements Greeter, Cloneable {
    private int depth;
    protected static int created;

    { created++; }

    Outer() { this(0); }

    Outer(int depth) { this.depth = depth; }

    public String greet(String whom) { return "hi " + whom; }

    @Override
    public String shout(String whom) { return Greeter.super.shout(whom) + super.toString(); }

    class Inner {
        int depth = Outer.this.depth + 1;

        Inner(long seed) { depth += seed; }

        class Deeper {
            int total() { return depth + created; }
        }
    }

    static abstract class Nested {
        abstract int size(int[] sizes[]);
    }

    Runnable task(final int times) {
        String label = greet("task");
        class Counter extends Nested implements Runnable {
            int runs;

            Counter(int start) { runs = start; }

            int size(int[] sizes[]) { return sizes.length + times; }

            public void run() {
                interface Step { int next(int from); }
                Step step = new Step() {
                    final int stride = 2 * 2;
                    public int next(int from) { return from + stride + label.length(); }
                };
                runs = step.next(size(null));
            }
        }
        return new Counter(times) {
            { runs = depth; }
        };
    }
}

final class Visitor extends Outer.Inner {
    Visitor(Outer host) { host.super(1); }

    int visit(Outer host, boolean flag) {
        Outer.Inner plain = host.new Inner(2);
        Outer.Inner special = host.new Inner(3) {
            public String toString() { return "depth " + depth; }
        };
        int length = (flag ? "text" : new StringBuilder()).length();
        return (flag ? plain : special).new Deeper().total() + length;
    }
}
