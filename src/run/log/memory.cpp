#include "run/log/memory.hpp"

#include "base/text.hpp"

namespace demur::run {

void make_room_for(Run& run, Reply& reply) {
  constexpr std::uint64_t kBytesBesideText = 800;  // its exchange, its grade and its place in the tables
  if (run.reasoning_bytes >= kMostReasoningBytes && !reply.reasoning.empty())
    std::string(kReasoningInFile).swap(reply.reasoning);  // assigning would keep the memory
  run.reasoning_bytes += reply.reasoning.size();
  reply.text.shrink_to_fit();
  run.reply_bytes += kBytesBesideText + reply.text.size() + (reply.context ? reply.context->size() : 0);
}

Error out_of_room(std::uint64_t limit) {
  return {"",
          fmt("The replies, without their reasoning, take more than {} GB of memory, which is the limit for "
              "one run",
              static_cast<double>(limit) / 1e9),
          "Give each model a run of its own."};
}

}  // namespace demur::run
