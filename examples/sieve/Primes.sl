// Finds the primes below 50, with each of SL's five additions.

// A global: only this file sees it.
final int LIMIT = 50;

list<Integer> primes() {
    // A sized array owns its elements, which start as false.
    boolean crossed[LIMIT];
    list<Integer> found = [];
    for (int n = 2; n < crossed.length; n++) {
        if (crossed[n]) continue;
        found.add(n);
        for (int multiple = n * n; multiple < LIMIT; multiple += n) crossed[multiple] = true;
    }
    return found;
}

// A `ref` parameter is the caller's own variable.
void widestGap(list<Integer> numbers, ref int from, ref int to) {
    for (int i = 1; i < numbers.size(); i++) {
        if (numbers[i] - numbers[i - 1] > to - from) {
            from = numbers[i - 1];
            to = numbers[i];
        }
    }
}

void say(string text) {
    // A static local keeps its value between calls.
    static int line = 0;
    System.out.println(++line + ". " + text);
}

void main() {
    var primes = primes();
    int from = 0, to = 0;
    widestGap(primes, ref from, ref to);
    say("primes: " + primes);
    say("widest gap: " + [from, to]);
}
