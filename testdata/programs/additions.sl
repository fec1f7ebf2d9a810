// The five additions: aliases, lists, sized arrays, `ref`, and globals with static locals.

final int ROWS = 2;
final int COLUMNS = ROWS + 1;
int grid[ROWS][COLUMNS] = {{1, 2, 3}, {4, 5}};
string greeting = "héllo 🌍";

/** Exchanges two variables. */
void swap(ref int left, ref int right) {
    int kept = left;
    left = right;
    right = kept;
}

int nextTicket() {
    static int issued = 100;
    return ++issued;
}

long sum(int[] values) {
    long total = 0;
    for (int value : values) total += value;
    return total;
}

class Basket {
    static double weights[4];
    byte flags[8 * 2];
    list items = [1, "two", 3.0, []];
    int count;

    Object rotate() {
        Object first = items[0];
        items[0] = items[items.size() - 1];
        list spare = new list();
        spare.add([first, null]);
        return spare[0];
    }

    string describe(String string, java.util.List list) {
        int buffer[COLUMNS * 4] = {7};
        int low = 2[buffer], high = buffer[buffer.length - 1];
        swap(ref low, ref high);
        swap(ref count, ref grid[1][2]);
        flags[3] |= 1;
        weights[0] = sum(buffer) + sum(grid[0]);
        return greeting + string + list.size() + nextTicket() + low;
    }
}
