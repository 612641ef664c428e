import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;

/** The state in which a random method is called. The same seed gives the same state. */
class World {
    static class Box { int n; }

    static final int INPUTS = 60;
    static final int[] INTS = {0, 0, 1, 1, -1, 2, 3, -2, 7, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final double[] DOUBLES = {0, 1, -1, 0.5, 3, Double.NaN, Double.NaN, 1 / 0.0};
    static final String[] TEXTS = {null, null, "", "a", "ab"};
    static final StringBuilder OUT = new StringBuilder();

    int seed, f, g, a, b;
    double p;
    boolean z, overrideRan;
    String t, s;
    int[] row, xs;
    Box box, o, q;
    List<Integer> list;
    Map<Integer, String> map;
    final Set<Integer> marks = new TreeSet<>();

    /** Arguments and fields are often the same object. */
    void fill(int seed) {
        var r = new SplittableRandom(this.seed = seed);
        f = any(r); g = any(r); a = any(r); b = any(r);
        p = DOUBLES[r.nextInt(DOUBLES.length)];
        z = r.nextBoolean();
        t = TEXTS[r.nextInt(TEXTS.length)];
        s = TEXTS[r.nextInt(TEXTS.length)];
        row = ints(r);
        xs = r.nextBoolean() ? row : ints(r);
        box = box(r);
        o = r.nextBoolean() ? box : box(r);
        q = r.nextBoolean() ? o : box(r);
        list = new ArrayList<>();
        map = new TreeMap<>();
        for (int each : ints(r)) list.add(each);
        for (int each : ints(r)) map.put(each, "v");
    }

    static int any(SplittableRandom r) { return INTS[r.nextInt(INTS.length)]; }

    static int[] ints(SplittableRandom r) {
        int[] made = new int[r.nextInt(4)];
        Arrays.setAll(made, i -> any(r));
        return made;
    }

    static Box box(SplittableRandom r) {
        var made = new Box();
        made.n = any(r);
        return made;
    }

    void mark(int place) { marks.add(place); }

    String state() {
        return List.of(f, g, "" + t, box.n, o.n, q.n, list, map, marks)
            + Arrays.toString(row) + Arrays.toString(xs);
    }

    /** An array or a list is told from its copy. */
    String show(Object value) {
        if (value instanceof int[] array) return array == row ? "row" : array == xs ? "xs" : "new";
        if (value instanceof List) return value == list ? "list" : "new" + value;
        if (value instanceof Number number) return "" + (number.doubleValue() + 0.0);
        return value instanceof String ? "'" + value : "" + value;
    }

    static boolean some(int first, int limit, IntPredicate test) {
        if ((long) limit - first > 50) throw new IllegalStateException("too many rounds");
        for (int i = first; i < limit; i++) if (test.test(i)) return true;
        return false;
    }

    /** Prints the result or the exception, whether the state is as it was, and more. */
    void run(Callable<Object> method) {
        String before = state(), outcome;
        try {
            outcome = show(method.call());
        } catch (Exception e) {
            boolean isMeant = "meant".equals(e.getMessage());
            outcome = "!" + (isMeant ? e.getClass().getSimpleName() : "");
        }
        OUT.append("\n" + outcome + "\t" + before.equals(state()) + "\t" + overrideRan);
        OUT.append("\t" + marks + "\t" + show(t));
    }

    /** Prints a value of this state, or `?` if it has none. */
    void probe(Callable<Object> value) {
        try {
            OUT.append("\t" + show(value.call()));
        } catch (Exception e) {
            OUT.append("\t?");
        }
    }
}
