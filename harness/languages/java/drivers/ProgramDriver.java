package everyply;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The driver for an ordinary Java program; harness/functions/ask.c has its protocol. The program's
 * own main runs first, and the calls are made where it first reads input, or ends.
 */
public abstract class ProgramDriver {
  private static final String SOURCE = "everyply_solution.java";
  private static final Map<String, Object[]> FIRST_VALUES = new HashMap<>();
  private static final String WAITS = "it waits for a player's input";
  private static final Pattern UNSPELLABLE = Pattern.compile("[\\p{Cntrl}\"\\\\]");
  private static volatile Object sink;
  private static ProgramDriver forms;
  private static boolean loaded;
  private static boolean asWritten = true; // No object lacks its constructor.
  private static StringBuilder watched; // It is null while the calls are timed.

  /** Tells whether the program's main can run here, with no arguments and no window. */
  public abstract boolean runsMain();

  /** The class that everyply writes after the program makes the call here. */
  public abstract Object call(int form, int[] query) throws Throwable;

  /** Steps to the next move of a game that is given a move at a time. */
  protected static boolean next(int[] query) {
    if (query[2] == 0) {
      return false;
    }
    query[0] = 3 - query[0];
    query[1] = query[3 + query[2]--];
    return true;
  }

  /** Adds the board, as it is now, to the reply. */
  protected static void watch(Object board) throws IllegalAccessException {
    if (watched != null) {
      watched.append('\t').append(spell(board, 0));
    }
  }

  /** Returns the value that a variable had before the first call. */
  @SuppressWarnings("unchecked")
  protected static <T> T first(String name, T value) {
    return (T) FIRST_VALUES.computeIfAbsent(name, key -> new Object[] {value})[0];
  }

  /** Makes an object, without its constructor if that opens a window or reads input. */
  protected static <T> T newInstance(Class<T> kind) throws ReflectiveOperationException {
    Constructor<?>[] constructors = kind.getDeclaredConstructors();
    Arrays.sort(constructors, Comparator.comparingInt(Constructor::getParameterCount));
    for (Constructor<?> constructor : constructors) {
      try {
        constructor.setAccessible(true);
        List<Object> given = new ArrayList<>();
        for (Class<?> type : constructor.getParameterTypes()) {
          given.add(type == int.class ? 3 : Array.get(Array.newInstance(type, 1), 0));
        }
        return kind.cast(constructor.newInstance(given.toArray()));
      } catch (ReflectiveOperationException | IllegalArgumentException error) {
        sink = error;
      }
    }
    asWritten = false;
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field field = unsafe.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    return kind.cast(
        unsafe.getMethod("allocateInstance", Class.class).invoke(field.get(null), kind));
  }

  private static String spell(Object value, int depth) throws IllegalAccessException {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof Character && (Character) value < ' ') {
      return String.valueOf((int) (Character) value);
    }
    if (value instanceof String || value instanceof Character || value instanceof Enum) {
      String text = value instanceof Enum ? ((Enum<?>) value).name() : value.toString();
      return '"' + UNSPELLABLE.matcher(text).replaceAll(" ") + '"';
    }
    if (value instanceof Optional) {
      return spell(((Optional<?>) value).orElse(null), depth);
    }
    Object items = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
    List<String> parts = new ArrayList<>();
    if (items.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(items); i++) {
        parts.add(spell(Array.get(items, i), depth + 1));
      }
      return "[" + String.join(",", parts) + "]";
    }
    for (Field field : value.getClass().getDeclaredFields()) {
      if (depth < 2 && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
        parts.add('"' + field.getName() + "\":" + spell(field.get(value), depth + 1));
      }
    }
    return "{" + String.join(",", parts) + "}";
  }

  private static String describeError(Throwable error) {
    if (WAITS.equals(error.getMessage())) {
      return "?" + WAITS;
    }
    String message = "it threw " + error.toString().replaceAll("\\s+", " ");
    for (StackTraceElement frame : error.getStackTrace()) {
      if (SOURCE.equals(frame.getFileName()) && !frame.getClassName().endsWith("EveryplyForms")) {
        // An exception of its own class, such as GameOver, is no crash.
        boolean isCrash = asWritten && error.getClass().getName().startsWith("java.");
        return (isCrash ? "!" : "?") + message + " at " + SOURCE + ":" + frame.getLineNumber();
      }
    }
    return "?" + message;
  }

  private static String answer(String line, List<int[]> queries) throws Throwable {
    if (!line.equals("#")) {
      int[] query = line.chars().skip(1).map(letter -> letter - '0').toArray();
      queries.add(query);
      watched = new StringBuilder();
      return spell(forms.call(line.charAt(0) - '0', query), 0) + watched;
    }
    watched = null;
    long start = System.nanoTime();
    for (int[] query : queries) {
      sink = forms.call(0, query);
    }
    return String.valueOf(System.nanoTime() - start);
  }

  /** Answers every query, unless the program has crashed while loading. It does not return. */
  private static int serve(Throwable crash) {
    if (loaded) {
      throw new Error(WAITS);
    }
    loaded = true;
    List<int[]> queries = new ArrayList<>();
    try (PrintStream replies =
            new PrintStream(new FileOutputStream("/proc/self/fd/4"), true, "UTF-8");
        BufferedReader requests = new BufferedReader(new FileReader("/proc/self/fd/3"))) {
      replies.println(crash == null ? "=" : describeError(crash) + " while loading");
      for (String line; crash == null && (line = requests.readLine()) != null; ) {
        try {
          replies.println(answer(line, queries));
        } catch (Throwable error) {
          replies.println(describeError(error));
        }
      }
    } catch (IOException error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0); // This does not wait for the user's threads.
    return 0;
  }

  /** Takes the program's package with a dot after it, and any class of it that has a main. */
  public static void main(String[] arguments) throws Exception {
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setIn(
        new InputStream() {
          @Override
          public int read() {
            return serve(null);
          }
        });
    forms = (ProgramDriver) newInstance(Class.forName(arguments[0] + "EveryplyForms"));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> serve(null)));
    try {
      if (forms.runsMain()) {
        Method main =
            Class.forName(arguments[0] + arguments[1]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
      }
    } catch (InvocationTargetException | ExceptionInInitializerError error) {
      serve(error.getCause());
    } catch (ReflectiveOperationException error) {
      sink = error; // It has no main of the usual kind.
    }
    serve(null);
  }
}
