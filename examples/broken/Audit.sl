class Audit {
    int total(Ledger ledger) {
        return ledger.balanse();
    }
}

class Ledger {
    int balance() { return 0; }
}
