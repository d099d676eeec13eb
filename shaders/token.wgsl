// StepToken in src/engine/backend.hpp.
struct Token {
  id: u32,
  position: u32,
  first_slot: u32,
}
