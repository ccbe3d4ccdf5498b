/** It is a module so that it can say "import module", and open so that its records can be sent. */
open module org.example {
  requires org.gamelan;
}
