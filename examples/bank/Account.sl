class Account {
    private int cents;
    int history[4];

    int balance() { return cents; }

    void deposit(int amount) {
        history[0] = cents;
        cents += amount;
    }
}
