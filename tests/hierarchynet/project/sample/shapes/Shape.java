package shapes;

import java.io.IOException;
import java.util.*;

public abstract class Shape<T extends Number> implements Comparable<Shape<T>>, Iterable<T> {
    public static final int SIDES = 4;
    protected T size;
    int hidden;
    private int secret;

    protected Shape() { this(null); }
    protected Shape(T size) { this.size = size; }
    protected Shape(String name, int... corners) {}

    public abstract void scale(T factor) throws IOException;
    public <U extends T> void grow(U by, List<? extends T> others) {}
    public void erased(List<T> values, T[] more) {}
    void local() {}
    private void own() {}
    public static Shape<Integer> unit() { return null; }
    public T size() { return size; }
    @Override public int compareTo(Shape<T> other) { return secret - other.secret; }
    public Iterator<T> iterator() { return null; }

    public static class Corner { public int angle() { return 90; } }
    public class Edge { public void stretch(T by) {} public T length() { return size; } }
    public interface Visitor<R> { R visit(Shape<?> shape); default void done() {} }
}

class Process { void start() {} }
