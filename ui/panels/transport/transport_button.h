#pragma once

#include "core/recording/timeline.h"

#include <QPushButton>

namespace lanescope {

/// A square button with a drawn symbol, so that it follows the theme and stays crisp at any size.
class TransportButton : public QPushButton {
public:
    enum class Symbol : std::uint8_t { Statement, Barrier, Pass, Play, Pause, Into, Over, Out };

    TransportButton(Symbol symbol, Direction direction);

    void setSymbol(Symbol symbol);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Symbol m_symbol;
    Direction m_direction;
};

} // namespace lanescope
