package everyply;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** The driver for Java; harness/solution/driver_run.h has its protocol. */
public final class Driver {
  private static final String REQUESTS = "/proc/self/fd/3";
  private static final String REPLIES = "/proc/self/fd/4";
  private static final String PAGE = "/proc/self/fd/5";
  private static final String SOURCE = "everyply_solution.java";
  private static final long STEP_LOADING = 1;

  /** The method cannot be called. The message is the whole reply. */
  private static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusable(String reply) {
      super(reply);
    }
  }

  private final String shape;
  private final ByteBuffer page;
  private long step = STEP_LOADING;

  private Driver(String shape) throws IOException {
    this.shape = shape;
    try (RandomAccessFile file = new RandomAccessFile(PAGE, "rw")) {
      page = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES);
    }
    page.order(ByteOrder.nativeOrder()).putLong(0, step);
  }

  private static Field opened(String owner, String name) throws ReflectiveOperationException {
    Field field = Class.forName(owner).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Seeds Math.random, Collections.shuffle and ThreadLocalRandom, whose generators are private. */
  private static void seedRandom() {
    Random seeds = new Random(Long.parseLong(System.getenv("EVERYPLY_SEED")));
    try {
      Field math = opened("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator");
      ((Random) math.get(null)).setSeed(seeds.nextLong());
      opened("java.util.Collections", "r").set(null, new Random(seeds.nextLong()));
      ThreadLocalRandom.current(); // The first use would replace the seed.
      opened("java.lang.Thread", "threadLocalRandomSeed")
          .setLong(Thread.currentThread(), seeds.nextLong());
    } catch (ReflectiveOperationException otherLibrary) {
      // The solution is graded all the same, though a run cannot be repeated exactly.
    }
  }

  private Object[] stage(String request) {
    if (shape.equals("move_list")) {
      int[][] moves = new int[request.length()][];
      for (int ply = 0; ply < moves.length; ply++) {
        int cell = request.charAt(ply) - '0';
        moves[ply] = new int[] {cell / 3, cell % 3};
      }
      return new Object[] {moves};
    }
    if (shape.equals("pair")) {
      String[] pair = request.split(" ");
      return new Object[] {Integer.valueOf(pair[0]), Integer.valueOf(pair[1])};
    }
    String[] rows = {request.substring(0, 3), request.substring(3, 6), request.substring(6)};
    return new Object[] {rows};
  }

  private Class<?>[] parameters() {
    if (shape.equals("pair")) {
      return new Class<?>[] {int.class, int.class};
    }
    return new Class<?>[] {shape.equals("move_list") ? int[][].class : String[].class};
  }

  /** Returns the method that the class declares or inherits, or null. */
  private Method methodOf(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters())
            && !method.isBridge()) {
          boolean needsObject = !Modifier.isStatic(method.getModifiers());
          return needsObject && Modifier.isAbstract(owner.getModifiers()) ? null : method;
        }
      }
    }
    return null;
  }

  /** The class that holds all of a compact source file has no name that the user would know. */
  private static String label(Class<?> owner) {
    return owner.getName().replace('$', '.').replaceFirst("^everyply_solution\\.?", "");
  }

  private Unusable lacksMethod(String name) {
    String types = parameters()[0].getSimpleName() + (parameters().length > 1 ? ", int" : "");
    return new Unusable("?it has no method " + name + "(" + types + ")");
  }

  /** Finds the class that is asked for, or else Solution, or else the one most derived class. */
  private Class<?> findOwner(String wanted, String name) throws ReflectiveOperationException {
    File classes = new File(System.getProperty("java.class.path"));
    String[] files = classes.list((folder, file) -> file.endsWith(".class"));
    Arrays.sort(files);
    List<Class<?>> owners = new ArrayList<>();
    for (String file : files) {
      String stem = file.substring(0, file.lastIndexOf('.'));
      Class<?> owner = Class.forName(stem, false, Driver.class.getClassLoader());
      if (wanted.isEmpty() && owner.getSimpleName().equals("Solution")
          && methodOf(owner, name) == null
          && Arrays.stream(owner.getDeclaredMethods()).anyMatch(m -> m.getName().equals(name))) {
        throw lacksMethod(name); // A namesake in another class must not pass in its place.
      }
      if (!owner.isAnonymousClass()
          && methodOf(owner, name) != null
          && (wanted.isEmpty() || ("." + label(owner)).endsWith("." + wanted))) {
        owners.add(owner);
      }
    }
    List<Class<?>> all = new ArrayList<>(owners);
    if (all.stream().anyMatch(owner -> owner.getSimpleName().equals("Solution"))) {
      owners.removeIf(owner -> !owner.getSimpleName().equals("Solution"));
    } else {
      owners.removeIf(owner -> all.stream().anyMatch(other -> other.getSuperclass() == owner));
    }
    if (owners.size() > 1) {
      throw new Unusable(String.format("%%it has both %s.%s and %s.%2$s; choose with --entry",
          label(owners.get(0)), name, label(owners.get(1))));
    }
    if (owners.isEmpty()) {
      throw lacksMethod(name);
    }
    return owners.get(0);
  }

  /** Makes an object. That of an inner class needs one of the class around it. */
  private static MethodHandle maker(Class<?> type) throws ReflectiveOperationException {
    boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    Constructor<?> constructor = Arrays.stream(type.getDeclaredConstructors())
        .filter(each -> each.getParameterCount() == (isInner ? 1 : 0))
        .findAny()
        .orElseThrow(() -> new Unusable("?" + label(type) + " needs arguments to be made"));
    constructor.setAccessible(true);
    MethodHandle make = MethodHandles.lookup().unreflectConstructor(constructor);
    return isInner ? MethodHandles.foldArguments(make, maker(type.getEnclosingClass())) : make;
  }

  /** Takes the arguments as an array. A method gets a new object for each call, as on LeetCode. */
  private static MethodHandle caller(Class<?> owner, Method method)
      throws ReflectiveOperationException {
    method.setAccessible(true);
    MethodHandle call = MethodHandles.lookup().unreflect(method);
    if (!Modifier.isStatic(method.getModifiers())) {
      call = MethodHandles.foldArguments(
          call.asType(call.type().changeParameterType(0, owner)), maker(owner));
    }
    return call.asType(call.type().generic())
        .asSpreader(Object[].class, method.getParameterCount());
  }

  private void answer(MethodHandle call, List<Object[]> staged, boolean timed, StringBuilder reply)
      throws Throwable {
    Object[] answers = new Object[staged.size()];
    long start = System.nanoTime();
    for (int i = 0; i < answers.length; i++) {
      if (!timed) {
        page.putLong(0, ++step);
      }
      answers[i] = (Object) call.invokeExact(staged.get(i));
    }
    long nanoseconds = System.nanoTime() - start;
    if (timed) {
      reply.append('#').append(nanoseconds).append('\n');
    }
    for (Object answer : answers) {
      String quote = answer instanceof String || answer instanceof Character ? "\"" : "";
      reply.append(quote).append(String.valueOf(answer).replace("\n", "\\n")).append(quote);
      reply.append('\n');
    }
  }

  private void serve(String entry, boolean timed, PrintStream replies) throws Throwable {
    seedRandom();
    int dot = entry.lastIndexOf('.');
    String name = entry.substring(dot + 1);
    Class<?> owner = findOwner(entry.substring(0, Math.max(dot, 0)), name);
    replies.println("=" + (label(owner) + "." + name).replaceFirst("^\\.", ""));
    MethodHandle call = caller(owner, methodOf(owner, name));
    List<Object[]> staged = new ArrayList<>();
    try (BufferedReader requests = new BufferedReader(new FileReader(REQUESTS))) {
      for (String request = requests.readLine(); request != null; request = requests.readLine()) {
        if (request.isEmpty()) {
          StringBuilder reply = new StringBuilder();
          answer(call, staged, timed, reply);
          replies.print(reply);
          staged.clear();
        } else {
          staged.add(stage(request));
        }
      }
    }
  }

  private static void reportError(Throwable error, PrintStream replies) {
    boolean wrapped = error instanceof ExceptionInInitializerError && error.getCause() != null;
    Throwable cause = wrapped ? error.getCause() : error;
    if (cause instanceof Unusable) {
      replies.println(cause.getMessage());
      return;
    }
    replies.println("!it threw an exception:");
    replies.println(cause);
    Arrays.stream(cause.getStackTrace())
        .filter(frame -> SOURCE.equals(frame.getFileName()))
        .limit(4)
        .forEach(frame -> replies.println("  at " + frame));
  }

  /** Takes the mode, the argument's shape and the method to look up. */
  public static void main(String[] arguments) throws IOException {
    try (PrintStream replies = new PrintStream(new FileOutputStream(REPLIES), false, "UTF-8")) {
      try {
        new Driver(arguments[1]).serve(arguments[2], arguments[0].equals("time"), replies);
      } catch (Throwable error) {
        reportError(error, replies);
      }
    }
    Runtime.getRuntime().halt(0); // The user's threads must not keep the process alive.
  }
}
