class HalfTyped {
    int missingSemicolon(int size) {
        int doubled = size * 2
        return doubled;
    }

    void missingOperand(int size) {
        if (size > ) { size = 0; }
        log(size);
    }
}
