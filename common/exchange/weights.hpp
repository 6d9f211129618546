// Reads a model's stored numbers, from the model itself or from the files beside it.
#pragma once

#include <filesystem>

#include "common/exchange/tensor.hpp"

namespace arena::exchange {

// Throws for a type that can't be read.
int bytes_per_number(NumberType type);

class WeightReader {
 public:
  // Without the model's `folder`, it opens no file.
  WeightReader(std::optional<std::filesystem::path> folder, Allowance& allowance)
      : folder_(std::move(folder)), allowance_(allowance) {}

  Tensor read(const StoredTensor& stored);

 private:
  std::string_view external_bytes(const StoredTensor& stored);
  const std::string& file(const std::string& location);

  std::optional<std::filesystem::path> folder_;
  Allowance& allowance_;
  std::map<std::filesystem::path, std::string> files_;
  std::size_t file_bytes_ = 0;
};

}  // namespace arena::exchange
