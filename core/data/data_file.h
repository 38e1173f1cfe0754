#pragma once

#include "core/data/input.h"

namespace lanescope {

/// The file can be read in several ways, and FileInput::column must say which.
class ColumnChoiceError : public InputError {
public:
    ColumnChoiceError(const std::string& message, std::vector<std::string> columns)
        : InputError(message), m_columns(std::move(columns)) {}

    [[nodiscard]] const std::vector<std::string>& columns() const { return m_columns; }

private:
    std::vector<std::string> m_columns;
};

/// A number of the input does not fit the type that was asked for.
class MisfitError : public InputError {
public:
    MisfitError(const std::string& message, ScalarType roomierType) : InputError(message), m_roomierType(roomierType) {}

    /// The type to try instead.
    [[nodiscard]] ScalarType roomierType() const { return m_roomierType; }

private:
    ScalarType m_roomierType;
};

/// What FileInput::column may be, or nothing if the file needs no choice. Reads only the start of the file.
std::vector<std::string> columnsOf(const std::filesystem::path& path);

/// Throws InputError unless saveArray knows the format that the file's name asks for.
void requireArrayFormat(const std::filesystem::path& path);

/// Saves as .npy, as .png or, a row to a line, as .csv or .txt. All but the image load again with the same values.
void saveArray(const std::filesystem::path& path, const Array& array, const ArrayShape& shape = {});

/// So many values to a line, with a separator between them.
std::string toText(const Array& array, std::size_t columns = 1, char separator = ',');

} // namespace lanescope
