// release: 11
class Lists {
    static int calls;
    static <T> T count(T value) { calls++; return value; }

    public static void main(string[] args) {
        var xs = [1, 2];
        xs.add(xs[0] + xs[1]);
        count(xs)[count(0)] += 10;
        System.out.println(xs[1]++ + " " + ++xs[2] + " " + (xs[1] = 7) + xs + calls); // prints: 2 4 7[11, 7, 4]2
        list<string> words = new list<>();
        words.add("a");
        words[0] += 1;
        list<list<Long>> nested = [[1L], []];
        System.out.println("" + words + nested + nested[0][0] * 2 + 1[new int[] {5, 6}]); // prints: [a1][[1], []]26
    }
}
