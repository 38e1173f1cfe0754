#pragma once

#include "core/data/text/rows.h"

namespace lanescope {

/// The first rows of a text, which is enough to tell how all of it is laid out.
struct TextSample {
    struct Row {
        TextPlace place;
        std::vector<std::string> cells;

        /// Empty past the end of the row.
        [[nodiscard]] std::string_view cell(std::size_t column) const {
            return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
        }
        [[nodiscard]] std::size_t filledCells() const;
    };

    char separator = noSeparator;
    /// From the first row of data on. Empty only if the text has nothing in it.
    std::vector<Row> rows;
    /// The columns that hold numbers. There is at least one.
    std::vector<std::size_t> numericColumns;
    /// Empty if no row names the columns.
    std::vector<std::string> header;
    /// Of the header or the title above the data, or zero.
    std::size_t headingLine = 0;
};

/// A whole number from 1900 to 2099, which heads columns as often as a word does.
bool isYear(std::string_view cell);

/// A row that has a cell called `columnName` is the header. The separator is found from the text unless given.
TextSample sampleText(const NumberText& source, std::string_view columnName, std::optional<char> separator = {});

} // namespace lanescope
