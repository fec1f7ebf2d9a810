// release: 8
class References {
    private long wide = 1;
    static string shared = "s";

    References() {}
    References(ref int made) { made++; }

    static <T> void swap(ref T a, ref T b) { T old = a; a = b; b = old; }
    static void forward(ref string a) { swap(ref a, ref shared); a += "!"; }
    static int alias(ref int a, ref int b) { a = 1; b += 2; return a++; }
    static void fail(ref long a) { a <<= 33; throw new IllegalStateException(); }
    static string kind(int a) { return "value"; }
    static string kind(ref int a) { return "int"; }
    static string kind(ref Integer a) { a++; return "box"; }
    static int parameter(int a) { alias(ref a, ref a); return a; }

    interface Setter<T> { void set(ref T a); int other(); }
    static class Texts implements Setter<string> {
        public void set(ref string a) { a = "set"; }
        public int other() { return 0; }
        static void reach(References it) { fail(ref it.wide); }
    }

    public static void main(string[] args) {
        int x = 0;
        System.out.println(alias(ref x, ref x) + " " + x + " " + parameter(0)); // prints: 3 4 4
        References it = new References(ref x);
        try { Texts.reach(it); } catch (IllegalStateException e) {
            IllegalStateException none = null;
            swap(ref e, ref none);
            System.out.println(it.wide + " " + e + " " + x); // prints: 8589934592 null 5
        }
        int at = 0;
        string[] words = {"a", "b"};
        swap(ref words[at++], ref words[at++]);
        forward(ref words[0]);
        System.out.println(words[0] + words[1] + shared + at); // prints: s!ab2
        Integer box = 1;
        System.out.println(kind(x) + kind(ref x) + kind(ref box) + box); // prints: valueintbox2
        Setter<string> setter = new Texts();
        for (string word : words) { setter.set(ref word); shared += word; }
        System.out.println(shared); // prints: bsetset
        try { int[] empty = {}; kind(ref empty[0]); } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println("no element"); // prints: no element
        }
    }
}
