#pragma once

#include "ui/figure/display/display_list.h"
#include "ui/kit/theme/theme.h"

#include <QFontMetricsF>

#include <map>

namespace lanescope::diagram {

/// The real fonts behind those of a display list, each made once. For one thread at a time.
class Fonts {
public:
    struct Face {
        QFont font;
        QFontMetricsF metrics{font};
    };

    const Face& operator[](Font font) {
        auto found = m_faces.find(font);
        if (found == m_faces.end()) {
            const auto weight = static_cast<QFont::Weight>(font.weight);
            const Face face{font.isCode ? Theme().codeFont(font.size, weight) : Theme().font(font.size, weight)};
            found = m_faces.emplace(font, face).first;
        }
        return found->second;
    }

private:
    std::map<Font, Face> m_faces;
};

} // namespace lanescope::diagram
