// Builds the tables that answer league requests.
#pragma once

#include <optional>

#include "proto/league.pb.h"
#include "server/league/database.hpp"

namespace arena {

template <class Value>
void set_cell(proto::Table::Cell& cell, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    cell.set_number(static_cast<double>(value));
  } else if constexpr (requires { value.has_value(); }) {
    if (value) set_cell(cell, *value);
  } else {
    cell.set_text(value);
  }
}

template <class... Values>
void add_row(proto::Table& table, const Values&... values) {
  proto::Table::Row& row = *table.add_rows();
  (set_cell(*row.add_cells(), values), ...);
}

inline proto::Table new_table(std::initializer_list<const char*> columns) {
  proto::Table table;
  for (const char* column : columns) table.add_columns(column);
  return table;
}

// A query's rows, under its own column names.
inline proto::Table table_of(SQLite::Statement rows) {
  proto::Table table;
  for (int i = 0; i < rows.getColumnCount(); ++i) table.add_columns(rows.getColumnName(i));
  while (rows.executeStep()) {
    proto::Table::Row& row = *table.add_rows();
    for (int i = 0; i < rows.getColumnCount(); ++i) {
      proto::Table::Cell& cell = *row.add_cells();
      const SQLite::Column value = rows.getColumn(i);
      if (value.isText()) cell.set_text(value.getString());
      if (value.isInteger() || value.isFloat()) cell.set_number(value.getDouble());
    }
  }
  return table;
}

}  // namespace arena
