// release: 8
import java.util.Arrays;

private int first = announce("first");
int table[2][3] = {{1, 2}, {first}};

private int announce(string name) { System.out.println(name); return name.length(); }

interface Tickets {
    static int next() {
        static int last = 10;
        static long seen[2] = {5};
        return ++last + (int) seen[0]++;
    }
}

enum Coin { HEADS, TAILS; final int serial = Mint.serial(); }

class Mint {
    static int serial() { static int last = 100; return ++last; }
    static int side(Coin coin) { switch (coin) { case HEADS: return 1; default: return 2; } }
}

class Storage {
    string names[2];

    public static void main(string[] args) {
        System.out.println("start"); // prints: start
        System.out.println(Arrays.deepToString(table) + first); // prints: first
        // prints: [[1, 2, 0], [5, 0, 0]]5
        System.out.println(Tickets.next() + " " + Tickets.next()); // prints: 16 18
        System.out.println(Coin.TAILS.serial + " " + Mint.side(Coin.HEADS)); // prints: 102 1
        int total = 0;
        for (int i = 0; i < 3; i++) {
            int fresh[2] = {1};
            total += ++fresh[0] + fresh.length;
        }
        System.out.println(total + " " + (new Storage().names != new Storage().names)); // prints: 12 true
        switch (total) {
            case 0: int skipped[2];
            default: System.out.println(skipped[1]); // prints: 0
        }
    }
}
