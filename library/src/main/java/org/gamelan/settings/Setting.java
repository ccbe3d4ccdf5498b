package org.gamelan.settings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a user can set: the control variables of the tool interface (MPI 5.0, section
 * 15.3.6). {@code SOME_NAME} is read from the system property {@code gamelan.some.name}, or else
 * from the environment variable {@code GAMELAN_SOME_NAME}. A rank reads its settings as it starts.
 */
public enum Setting {
  CHECKS("Whether to look for mistakes that the standard calls erroneous.", "on", "off"),
  STALL_SECONDS(
      "How long a rank must stand still before a deadlock is looked for; 1 if unset.", Form.NUMBER),
  CALL_LINES(
      "Whether to record the line of each send and request, for warnings. It is slow.",
      "off",
      "on"),
  COLLECTIVES("Collective algorithms to use wherever they suit, with commas between them."),
  TRANSPORT(
      "How ranks reach each other: shared memory on a host and TCP between hosts; TCP everywhere;"
          + " the site's fabric between hosts; or that everywhere.",
      "auto",
      "tcp",
      "fabric",
      "fabric-only"),
  FABRIC_LIBRARY(
      "The site's libmpi_abi.so.1, or its folder; found as other libraries are if unset."),
  INTERFACES(
      "The network interfaces for TCP, as names or subnets with commas between them; ^ before one"
          + " rules it out."),
  PORTS("The range of TCP ports that ranks may listen on, such as 50000-50999; any if unset."),
  PORT_REACH(
      "Who can reach a port that a program opens: its machine, unless the job spans several; or"
          + " the network.",
      "auto",
      "network"),
  NAMES_FOLDER(
      "The private folder in which published names are kept; ~/.cache/gamelan/names if unset."),
  HOST_TIMEOUT(
      "Seconds after which a host that does not answer ends the job; 20 if unset.", Form.NUMBER),
  REMOTE_SHELL(
      "The command, with any options, by which the launcher reaches other hosts; if unset, srun in a"
          + " Slurm allocation and otherwise ssh."),
  PMIX_LIBRARY(
      "The file of libpmix, for ranks under Open MPI's mpirun or srun --mpi=pmix; if unset, the"
          + " launcher's own or the system's."),
  OS("Whether to use Linux system calls where they exist, or the JDK alone.", "auto", "portable"),
  NP("How many ranks a program starts for itself, when no launcher has started it.", Form.COUNT),
  MPJ_ARGUMENTS(
      "Whether mpjrun puts the rank, size and device before a program's arguments.", "on", "off"),
  CORES(
      "How many processors a host's ranks share. The launcher sets it when it binds ranks.",
      Form.COUNT),
  MEMORY_FOLDER(
      "Where the portable path keeps its mapped files. The launcher sets it to the job's own folder."),
  CROSS_MEMORY(
      "Whether a rank may copy to and from another's native memory through the kernel.",
      "on",
      "off");

  /** What a setting's value looks like. */
  public enum Form {
    CHOICE("one of"),
    COUNT("a whole number from 1"),
    NUMBER("a number above 0"),
    TEXT("text");

    private final String words;

    Form(String words) {
      this.words = words;
    }
  }

  /** Where the value in force comes from. */
  public enum Origin {
    DEFAULT,
    VARIABLE,
    PROPERTY
  }

  private final String description;
  private final Form form;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> choices;

  /** The first choice is the default. With no choices, the value is free text, empty by default. */
  Setting(String description, String... choices) {
    this.description = description;
    this.form = choices.length == 0 ? Form.TEXT : Form.CHOICE;
    this.choices = List.of(choices);
  }

  Setting(String description, Form form) {
    this.description = description;
    this.form = form;
    this.choices = List.of();
  }

  /** Every setting ({@code MPI_T_cvar_get_num}). */
  public static List<Setting> all() {
    return List.of(values());
  }

  /**
   * Throws if any setting has a value that is not legal.
   *
   * @hidden
   */
  public static void checkAll() {
    for (Setting setting : values()) {
      var _ = setting.value();
    }
  }

  /** The setting with that name, variable or property ({@code MPI_T_cvar_get_index}). */
  public static Optional<Setting> named(String name) {
    return all().stream()
        .filter(each -> List.of(each.name(), each.variable(), each.property()).contains(name))
        .findFirst();
  }

  /** What the setting does ({@code MPI_T_cvar_get_info}). */
  public String description() {
    return description;
  }

  public Form form() {
    return form;
  }

  /** The values of a {@link Form#CHOICE}, default first ({@code MPI_T_enum_get_item}). */
  public List<String> choices() {
    return choices;
  }

  /** The legal values in words, such as "one of [on, off]". */
  public String legalValues() {
    return form == Form.CHOICE ? form.words + " " + choices : form.words;
  }

  public String property() {
    return "gamelan.".concat(name().toLowerCase(Locale.ROOT).replace('_', '.'));
  }

  public String variable() {
    return "GAMELAN_".concat(name());
  }

  public Origin origin() {
    String given = given();
    if (given == null || given.isBlank()) {
      return Origin.DEFAULT;
    }
    return System.getProperty(property()) == null ? Origin.VARIABLE : Origin.PROPERTY;
  }

  /**
   * The value in force now; empty if there is none ({@code MPI_T_cvar_read}).
   *
   * @throws MpiException if it is not one of the {@link #legalValues}
   */
  public String value() {
    return checked(given());
  }

  /**
   * Sets the system property, for the ranks that this process starts from now on. An empty value
   * gives the default ({@code MPI_T_cvar_write}).
   */
  public void set(String value) {
    checked(value);
    System.setProperty(property(), value);
  }

  private @Nullable String given() {
    return System.getProperty(property(), System.getenv(variable()));
  }

  private String checked(@Nullable String given) {
    if (given == null || given.isBlank()) {
      return choices.isEmpty() ? "" : choices.getFirst();
    }
    String value = form == Form.CHOICE ? given.strip().toLowerCase(Locale.ROOT) : given.strip();
    if (!isLegal(value, form)) {
      throw refusal(given, legalValues());
    }
    return value;
  }

  private boolean isLegal(String value, Form as) {
    if (as == Form.COUNT) {
      return value.matches("0*[1-9]\\d{0,8}");
    } else if (as == Form.NUMBER) {
      return value.matches("[0-9]{0,9}\\.?[0-9]{1,9}") && Double.parseDouble(value) > 0;
    }
    return as == Form.TEXT || choices.contains(value);
  }

  private String valueAs(Form as) {
    String value = value();
    if (!value.isEmpty() && !isLegal(value, as)) {
      throw refusal(value, as.words);
    }
    return value;
  }

  private MpiException refusal(String given, String legal) {
    return new MpiException(
        ErrorClass.ARG,
        "%s (or -D%s) is \"%s\". Set it to %s.".formatted(variable(), property(), given, legal));
  }

  /** The value as a number from 1; empty if there is none. */
  public OptionalInt count() {
    String value = valueAs(Form.COUNT);
    return value.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
  }

  /** The value as a number above zero, or that one if nothing is set. */
  public double positiveNumber(double otherwise) {
    String value = valueAs(Form.NUMBER);
    return value.isEmpty() ? otherwise : Double.parseDouble(value);
  }

  public boolean isOn() {
    return value().equals("on");
  }
}
