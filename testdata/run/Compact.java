// release: 25
int base = 2;

class Parent {
    Parent(Supplier<Integer> source) { IO.println(source.get() + " " + this); }
}

class Child extends Parent {
    final int early;
    int late = 9;

    Child(int value) {
        if (value < 0) throw new IllegalArgumentException();
        early = value;
        class Sum implements Supplier<Integer> { public Integer get() { return base + value; } }
        super(new Sum());
    }

    public String toString() { return early + "," + late; }
}

void main() {
    IO.println(new Child(3)); // prints: 5 3,0
    // prints: 3,9
}
