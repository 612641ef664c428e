import java.io.*;
import java.util.*;

/** Has every kind of statement, and every way in which control and data flow. */
abstract class Statements<K extends Comparable<K>> {
    int total;
    int[] cells;
    Map<K, List<String>> index;

    Statements() { this(0); }

    Statements(int total) { super(); this.total = total; }

    abstract <V> V lookUp(K key, V fallback) throws IOException;

    void empty() { ; {} }

    int branches(int low, int high) {
        int chosen;
        if (low < 0 && high < 0 || low == high) chosen = 0;
        else if (!(low > high)) { chosen = high; } else chosen = low > 9 ? low : -low;
        return chosen;
    }

    int loops(int limit) {
        int sum = 0, step = 1;
        for (int i = 0, j = limit; i < j; i++, j--) sum += i * j;
        while (sum > limit) { sum -= step; step <<= 1; }
        do { --sum; } while (sum % 3 != 0);
        for (final int cell : cells) sum ^= cell;
        for (;;) { if (++sum > limit) break; }
        return sum;
    }

    int labels(int[][] grid, int wanted) {
        int found = -1;
        rows:
        for (int[] row : grid) {
            for (int cell : row) {
                if (cell < 0) continue rows;
                if (cell == 0) continue;
                if (cell == wanted) { found = cell; break rows; }
            }
        }
        done: { if (found > 0) break done; found = 0; }
        return found;
    }

    int fallThrough(char mark) {
        int width = 0;
        switch (mark) {
            case '\t': width = 4;
            case ' ', '_': width++; break;
            case '\n': return -1;
            default: width = 2;
        }
        return width;
    }

    String rules(Object value) {
        int size = switch (value) {
            case null -> 0;
            case String text when text.isEmpty() -> 1;
            case Point(int x, int y) -> { int area = x * y; yield area; }
            default -> throw new IllegalArgumentException("no size: " + value);
        };
        switch (size) { case 0 -> total++; default -> { total = size; } }
        return "size " + size + '!';
    }

    int patterns(Object value) {
        if (!(value instanceof String text) || text.isBlank()) return 0;
        return value instanceof Comparable<?> ? text.length() : (int) 1L;
    }

    int tries(File file) throws IOException {
        int first = -1;
        try (InputStream in = new FileInputStream(file); var copy = in) {
            first = copy.read();
            if (first < 0) return 0;
        } catch (FileNotFoundException | SecurityException missing) {
            throw new IOException(missing);
        } catch (RuntimeException other) {
            first = 1;
        } finally {
            total += first;
        }
        return first;
    }

    void leavesThroughFinally(int tries) {
        while (tries > 0) {
            try {
                try { if (tries == 2) break; if (tries == 3) continue; } finally { tries--; }
                total = tries;
            } finally { cells[0] = tries; }
        }
        total = tries;
    }

    synchronized void guarded(Object lock, int amount) {
        assert amount >= 0 : "negative amount";
        synchronized (lock) { this.total = total + amount; }
        cells[amount] = total;
    }

    Runnable closures(List<String> names, K key) {
        int count = names.size();
        names.forEach(name -> { if (name.isEmpty()) return; total = count; });
        index.computeIfAbsent(key, unused -> new ArrayList<>()).removeIf(String::isEmpty);
        return new Runnable() {
            int runs = count;
            @Override public void run() { runs++; total = runs; }
        };
    }

    int localTypes(int start) {
        class Counter { static { System.gc(); } int next() { return start + 1; } }
        record Pair(int left, int right) { Pair { assert left < right; } }
        enum Side { LEFT, RIGHT; Side other() { return LEFT; } }
        interface Sized { int size(); }
        return new Counter().next() + new Pair(start, 2).right();
    }

    @SuppressWarnings("unchecked")
    static Object[] literals(@Deprecated String... parseHTTPHeaders2URLs) {
        double[][] année = {{1.5e3, 0x1Fp2}, new double[0b11]};
        String block = """
            two\tlines of
            text""";
        return new Object[] {null, true, 017, 'é', "", "\u0041 b", block, année, int[].class};
    }

    int shadows(int total) {
        { int extra = total; this.total = extra; }
        { int extra = this.total; total = extra; }
        // A comment is no node.
        return (total = total + 1) > 2 && (total += 2) > 3 ? total : this.total;
    }

    int pneumonoultramicroscopicsilicovolcanoconiosis(int a_b_c_d_e_f_g_h_i_j_k_l_m_n, int $, int zqxjkvwzqxjkvw) {
        throw new UnsupportedOperationException();
    }

    record Point(int x, int y) {}
}
