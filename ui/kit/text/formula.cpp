#include "ui/kit/text/formula.h"

#include <QHash>
#include <QStringList>

#include <algorithm>

namespace lanescope {
namespace {

/// Braces that are nested deeper stay as they are.
constexpr int deepestFormula = 16;

QString symbolNamed(const QString& command) {
    static const QHash<QString, QString> symbols = [] {
        QHash<QString, QString> all{{"left", ""}, {"right", ""}, {"bmod", "mod"}, {"quad", "\u2003"}, {",", "\u2009"}};
        const QString signs = "times× cdot· div÷ pm± le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ equiv≡ to→ gets← in∈ infty∞ "
                              "sum∑ prod∏ int∫ nabla∇ partial∂ oplus⊕ otimes⊗ dots… ldots… cdots⋯ lceil⌈ rceil⌉ "
                              "lfloor⌊ rfloor⌋ alphaα betaβ gammaγ deltaδ epsilonε thetaθ lambdaλ muμ piπ rhoρ sigmaσ "
                              "tauτ phiφ omegaω DeltaΔ ThetaΘ SigmaΣ OmegaΩ {{ }} __ %%";
        for (const QString& entry : signs.split(' ')) {
            all[entry.chopped(1)] = entry.right(1);
        }
        for (const char* function : {"log", "ln", "exp", "sin", "cos", "tan", "min", "max", "gcd", "mod"}) {
            all[function] = function;
        }
        return all;
    }();
    return symbols.value(command, '\\' + command);
}

class FormulaReader {
public:
    using Level = FormulaPiece::Level;

    explicit FormulaReader(QString tex) : m_tex(std::move(tex)) {}

    std::vector<FormulaPiece> read() && {
        while (!isAtEnd()) {
            readAtom(Level::Line, 0);
        }
        return std::move(m_pieces);
    }

private:
    [[nodiscard]] bool isAtEnd() const { return m_position >= m_tex.size(); }

    /// A character, a command, or a group in braces.
    void readAtom(Level level, int depth) {
        if (isAtEnd()) {
            return;
        }
        const QChar first = m_tex[m_position++];
        const bool mayNest = depth < deepestFormula;
        if (first == '{' && mayNest) {
            while (!isAtEnd() && m_tex[m_position] != '}') {
                readAtom(level, depth + 1);
            }
            ++m_position;
        } else if (first == '\\' && mayNest) {
            readCommand(level, depth + 1);
        } else if ((first == '^' || first == '_') && level == Level::Line) {
            readAtom(first == '^' ? Level::Above : Level::Below, depth + 1);
        } else if ((first == '^' || first == '_') && mayNest) {
            // Rich text has only one level of indices.
            m_pieces.push_back({first, false, level});
            readOperand(level, depth + 1);
        } else {
            const QString text = first == '-' ? QString("−") : first == '\'' ? QString("′") : QString(first);
            m_pieces.push_back({text, first.isLetter(), level});
        }
    }

    void readCommand(Level level, int depth) {
        const qsizetype start = m_position;
        while (!isAtEnd() && m_tex[m_position].isLetter()) {
            ++m_position;
        }
        m_position = std::max(m_position, start + 1);
        const QString command = m_tex.mid(start, m_position - start);
        if (command == "frac") {
            readOperand(level, depth);
            m_pieces.push_back({"/", false, level});
            readOperand(level, depth);
            // What follows is no part of the denominator.
            if (!isAtEnd() && m_tex[m_position].isLetterOrNumber()) {
                m_pieces.push_back({" · ", false, level});
            }
        } else if (command == "sqrt") {
            m_pieces.push_back({"√", false, level});
            readOperand(level, depth);
        } else if (command == "text" || command == "mathrm") {
            const std::size_t first = m_pieces.size();
            readAtom(level, depth);
            for (std::size_t index = first; index < m_pieces.size(); ++index) {
                m_pieces[index].isVariable = false;
            }
        } else {
            m_pieces.push_back({symbolNamed(command), false, level});
        }
    }

    /// In brackets, unless it is one symbol with its indices, or a number.
    void readOperand(Level level, int depth) {
        const auto first = std::ssize(m_pieces);
        readAtom(level, depth);
        const auto isOnLevel = [level](const FormulaPiece& piece) { return piece.level == level; };
        const auto isDigit = [](const FormulaPiece& piece) {
            return piece.text.size() == 1 && piece.text[0].isDigit();
        };
        if (std::count_if(m_pieces.begin() + first, m_pieces.end(), isOnLevel) > 1 &&
            !std::all_of(m_pieces.begin() + first, m_pieces.end(), isDigit)) {
            m_pieces.insert(m_pieces.begin() + first, {"(", false, level});
            m_pieces.push_back({")", false, level});
        }
    }

    QString m_tex;
    qsizetype m_position = 0;
    std::vector<FormulaPiece> m_pieces;
};

} // namespace

std::vector<FormulaPiece> readFormula(const QString& tex) {
    return FormulaReader(tex.simplified()).read();
}

} // namespace lanescope
