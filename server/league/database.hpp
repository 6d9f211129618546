// The server's SQLite file: opening it, bringing its schema up to date, and short ways to ask it.
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>

#include <filesystem>
#include <optional>
#include <string_view>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {

using Id = std::int64_t;

// Marks bytes that are not text. They must outlive their statement.
struct Blob {
  std::string_view bytes;
};

inline Error disk_is_full(std::int64_t kept_free = limits::kFreeDiskBytes) {
  return Error("the server's disk is nearly full, and the limit keeps {} MB free; tell its host",
               kept_free >> 20);
}

class Database {
 public:
  // Throws if the file is damaged or from a newer release.
  explicit Database(const std::filesystem::path& file);

  // Step through the rows with `executeStep`.
  template <class... Values>
  SQLite::Statement query(const char* sql, const Values&... values) {
    SQLite::Statement statement(sqlite_, sql);
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    return statement;
  }
  // Returns how many rows changed.
  template <class... Values>
  int run(const char* sql, const Values&... values) {
    return query(sql, values...).exec();
  }
  template <class... Values>
  Id insert(const char* sql, const Values&... values) {
    run(sql, values...);
    return sqlite_.getLastInsertRowid();
  }
  // These two give the first column of the first row, if there is one and it is not null.
  template <class... Values>
  std::optional<std::int64_t> number(const char* sql, const Values&... values) {
    SQLite::Statement row = query(sql, values...);
    if (!row.executeStep() || row.isColumnNull(0)) return std::nullopt;
    return row.getColumn(0).getInt64();
  }
  template <class... Values>
  std::optional<std::string> text(const char* sql, const Values&... values) {
    SQLite::Statement row = query(sql, values...);
    if (!row.executeStep() || row.isColumnNull(0)) return std::nullopt;
    return row.getColumn(0).getString();
  }

  // Rolls back unless committed. A commit is on the disk when it returns.
  SQLite::Transaction begin() { return SQLite::Transaction(sqlite_); }
  // Leaves no trace of deleted rows in the write-ahead log.
  void flush_log();

  std::int64_t bytes();
  // On the disk, and unused within the file.
  std::int64_t room();
  bool has_room(std::size_t needed, std::int64_t kept_free = limits::kFreeDiskBytes) {
    return room() - static_cast<std::int64_t>(needed) >= kept_free;
  }

 private:
  template <class Value>
  static void bind(SQLite::Statement& statement, int index, const Value& value) {
    if constexpr (std::is_same_v<Value, Blob>) {
      statement.bindNoCopy(index, static_cast<const void*>(value.bytes.data()),
                           static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_integral_v<Value>) {
      statement.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement.bind(index, value);
    }
  }

  SQLite::Database sqlite_;
};

}  // namespace arena
