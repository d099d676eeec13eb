#include "engine/reader/tensors.hpp"

#include <utility>

#include "base/text.hpp"
#include "engine/numbers.hpp"

namespace demur::engine {

TensorSource tensors_in(const WeightFile& file, std::span<const FilePart> parts, std::string prefix) {
  return [&file, parts, prefix = std::move(prefix)](const std::string& name) -> Eigen::MatrixXf {
    const auto found = file.tensors.find(prefix + name);
    for (const FilePart& part : parts) {
      if (found == file.tensors.end()) break;
      const StoredTensor& tensor = found->second;
      if (tensor.offset < part.offset || tensor.offset + tensor.size > part.offset + part.bytes.size())
        continue;
      const auto columns = static_cast<Eigen::Index>(tensor.shape.back());
      const NumberType type = tensor.type == "F32" ? NumberType::f32 : NumberType::f16;
      Eigen::MatrixXf transposed(columns,
                                 static_cast<Eigen::Index>(tensor.size / bytes_per_number(type)) / columns);
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(part.bytes.data());
      read_floats(type, {bytes + (tensor.offset - part.offset), static_cast<std::size_t>(tensor.size)},
                  {transposed.data(), static_cast<std::size_t>(transposed.size())});
      return transposed.transpose();
    }
    throw Error{file.name, fmt("the file is damaged: it lacks \"{}{}\"", prefix, name), "Download it again."};
  };
}

WeightFile header_in(std::string_view start, std::uint64_t file_size, const std::string& name) {
  const std::uint32_t size = or_throw(safetensors_header_size(start, file_size, name));
  return or_throw(read_safetensors_header(start.substr(kSafetensorsPrefix, size), file_size, name));
}

}  // namespace demur::engine
