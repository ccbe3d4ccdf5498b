package org.gamelan.cursor;

import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA_AT;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.datatype.layout.Outline;

/**
 * Writes the loop that a programmer would write for one datatype: a load and a store for each
 * field. With every stride and offset a constant, the JIT checks bounds once for the whole loop.
 */
final class ItemLoopWriter {
  /** More than these would pass the JIT's budget for inlining. */
  private static final int MAX_MOVES = 16;

  private static final ClassDesc SEGMENT = describe(MemorySegment.class);

  // The local variables: the parameters of ItemLoop.run, then the index.
  private static final int MEMORY = 1;
  private static final int OFFSET = 2;
  private static final int PACKED = 4;
  private static final int AT = 5;
  private static final int COUNT = 7;
  private static final int INDEX = 8;

  /** The units that are loaded and stored, by the logarithm of their size. */
  private enum Word {
    BYTE(byte.class, Byte.class, ValueLayout.OfByte.class, "JAVA_BYTE"),
    SHORT(short.class, Short.class, ValueLayout.OfShort.class, "JAVA_SHORT_UNALIGNED"),
    INT(int.class, Integer.class, ValueLayout.OfInt.class, "JAVA_INT_UNALIGNED"),
    LONG(long.class, Long.class, ValueLayout.OfLong.class, "JAVA_LONG_UNALIGNED");

    private final Class<?> carrier;
    private final Class<?> box;
    private final Class<?> layout;
    private final String constant;

    Word(Class<?> carrier, Class<?> box, Class<?> layout, String constant) {
      this.carrier = carrier;
      this.box = box;
      this.layout = layout;
      this.constant = constant;
    }
  }

  private record Move(Word word, long offset, int position, boolean reverses) {}

  private final List<Move> moves = new ArrayList<>();
  private final long stride;
  private final boolean packing;
  private int size;

  ItemLoopWriter(Outline item, long stride, boolean packing, boolean swapping) {
    this.stride = stride;
    this.packing = packing;
    for (int run = 0; run < item.length(); run++) {
      boolean reverses = swapping && item.width(run) > 1;
      for (int done = 0; done < item.bytes(run); ) {
        int bytes =
            reverses ? item.width(run) : Integer.highestOneBit(Math.min(8, item.bytes(run) - done));
        Word word = Word.values()[Integer.numberOfTrailingZeros(bytes)];
        moves.add(new Move(word, item.offset(run) + done, size, reverses));
        done += bytes;
        size += bytes;
      }
    }
  }

  boolean isWorthwhile() {
    return moves.size() <= MAX_MOVES;
  }

  ItemLoop define(Class<?> memoryClass, Class<?> packedClass) {
    var run = MethodTypeDesc.of(CD_void, SEGMENT, CD_long, SEGMENT, CD_long, CD_int);
    byte[] code =
        ClassFile.of()
            .build(
                ClassDesc.of(ItemLoop.class.getName() + "Generated"),
                type ->
                    type.withInterfaceSymbols(describe(ItemLoop.class))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            0,
                            c -> c.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
                        .withMethodBody("run", run, ClassFile.ACC_PUBLIC, this::loop));
    return (ItemLoop) Clones.instantiate(code, List.of(memoryClass, packedClass));
  }

  private void loop(CodeBuilder code) {
    castToConstant(code, MEMORY, 0);
    castToConstant(code, PACKED, 1);
    Label end = code.newLabel();
    Label top = code.iconst_0().istore(INDEX).newBoundLabel();
    code.iload(INDEX).iload(COUNT).if_icmpge(end);
    for (Move move : moves) {
      ClassDesc carrier = describe(move.word.carrier);
      ClassDesc layout = describe(move.word.layout);
      place(code, move, !packing);
      place(code, move, packing);
      code.invokeinterface(SEGMENT, "get", MethodTypeDesc.of(carrier, layout, CD_long));
      if (move.reverses) {
        code.invokestatic(
            describe(move.word.box), "reverseBytes", MethodTypeDesc.of(carrier, carrier));
      }
      code.invokeinterface(SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, carrier));
    }
    code.iinc(INDEX, 1).goto_(top).labelBinding(end).return_();
  }

  private static void castToConstant(CodeBuilder code, int segment, int constant) {
    code.ldc(DynamicConstantDesc.ofNamed(BSM_CLASS_DATA_AT, DEFAULT_NAME, CD_Class, constant))
        .aload(segment)
        .invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object))
        .checkcast(SEGMENT)
        .astore(segment);
  }

  /** Pushes the segment, the layout and the offset of one side of a move. */
  private void place(CodeBuilder code, Move move, boolean inMemory) {
    code.aload(inMemory ? MEMORY : PACKED)
        .getstatic(describe(ValueLayout.class), move.word.constant, describe(move.word.layout))
        .lload(inMemory ? OFFSET : AT)
        .loadConstant(inMemory ? move.offset : (long) move.position)
        .ladd()
        .iload(INDEX)
        .i2l()
        .loadConstant(inMemory ? stride : (long) size)
        .lmul()
        .ladd();
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }
}
