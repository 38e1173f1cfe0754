#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace lanescope {

/// A stretch of a formula that is set in one way.
struct FormulaPiece {
    enum class Level : std::uint8_t { Line, Below, Above };

    QString text;
    bool isVariable = false;
    Level level = Level::Line;
};

/// Reads the part of TeX's mathematics that fits on a line of text. What it does not know stays as it was typed.
std::vector<FormulaPiece> readFormula(const QString& tex);

} // namespace lanescope
