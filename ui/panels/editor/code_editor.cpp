#include "ui/panels/editor/code_editor.h"

#include "core/data/scalar.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/editor/indentation.h"

#include <QBoxLayout>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexercpp.h>
#include <Qsci/qsciscintilla.h>

#include <set>

namespace lanescope {
namespace {

constexpr int currentLineMarker = 1;
constexpr int errorLineMarker = 2;
constexpr int breakpointMarker = 3;
constexpr int idleBreakpointMarker = 4;
/// Above those that the lexer and Scintilla use.
constexpr int annotationStyle = 200;

std::string keywordsOfKernels() {
    std::string words =
        "break case const continue default do else enum extern for goto if inline restrict return sizeof "
        "static struct switch typedef union volatile while void bool signed unsigned size_t true false "
        "event_t sampler_t image2d_t image3d_t "
        "__global__ __device__ __host__ __shared__ __constant__ __restrict__ __forceinline__ threadIdx blockIdx "
        "blockDim gridDim dim3 auto class constexpr namespace template typename using";
    for (const char* word : {"kernel", "global", "local", "constant", "private", "read_only", "write_only"}) {
        words += std::string(" ") + word + " __" + word;
    }
    for (const ScalarType type : scalarTypes) {
        for (const char* lanes : {"", "2", "3", "4", "8", "16"}) {
            words += " " + std::string(nameOf(type)) + lanes;
        }
    }
    return words;
}

class KernelLexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    [[nodiscard]] const char* keywords(int set) const override {
        static const std::string language = keywordsOfKernels();
        static const char* const synchronisation =
            "barrier work_group_barrier sub_group_barrier mem_fence read_mem_fence "
            "write_mem_fence CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE __syncthreads __syncwarp __threadfence "
            "__threadfence_block";
        return set == 1 ? language.c_str() : set == 2 ? synchronisation : nullptr;
    }
};

} // namespace

CodeEditor::CodeEditor() : m_text(new QsciScintilla) {
    m_text->setObjectName("code");
    m_text->setAccessibleName("Kernel source");
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setUtf8(true);
    m_text->setLexer(new KernelLexer(m_text));
    // The lexer does not know the device's macros, and would grey out the wrong branches.
    m_text->SendScintilla(QsciScintilla::SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
    indentWhileTyping(m_text);
    m_text->setIndentationsUseTabs(false);
    m_text->setTabWidth(4);
    m_text->setBackspaceUnindents(true);
    m_text->setBraceMatching(QsciScintilla::SloppyBraceMatch);
    m_text->setWrapMode(QsciScintilla::WrapWord);
    m_text->setWrapIndentMode(QsciScintilla::WrapIndentIndented);
    m_text->setMarginLineNumbers(0, true);
    m_text->setMarginWidth(1, 14);
    m_text->setMarginMarkerMask(1, (1 << breakpointMarker) | (1 << idleBreakpointMarker));
    m_text->setExtraAscent(2);
    m_text->setExtraDescent(1);
    m_text->setAnnotationDisplay(QsciScintilla::AnnotationStandard);
    m_text->markerDefine(QsciScintilla::Background, currentLineMarker);
    m_text->markerDefine(QsciScintilla::Background, errorLineMarker);
    m_text->markerDefine(QsciScintilla::RightTriangle, breakpointMarker);
    m_text->markerDefine(QsciScintilla::RightTriangle, idleBreakpointMarker);

    // The window's own keys. Scintilla would cut or swap a line for some of them.
    for (const QKeyCombination key :
         {Qt::CTRL | Qt::Key_D, Qt::CTRL | Qt::Key_L, Qt::CTRL | Qt::Key_T, Qt::CTRL | Qt::Key_Plus,
          Qt::CTRL | Qt::Key_Minus, QKeyCombination(Qt::Key_Escape)}) {
        if (QsciCommand* command = m_text->standardCommands()->boundTo(key.toCombined())) {
            command->setKey(0);
        }
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 4, 1, 0);
    column->addWidget(m_text);
    setFocusProxy(m_text);
    connect(m_text, &QsciScintilla::textChanged, this, &CodeEditor::edited);
    connect(m_text, &QsciScintilla::marginClicked, this, [this](int, int line, Qt::KeyboardModifiers keys) {
        emit marginClicked(line + 1, keys.testFlag(Qt::ShiftModifier));
    });
    connect(m_text, &QsciScintilla::marginRightClicked, this,
            [this](int, int line) { emit marginClicked(line + 1, true); });
    followTheme(this, [this](const Theme& theme) { applyTheme(theme); });
}

void CodeEditor::applyTheme(const Theme& theme) {
    QsciLexer* lexer = m_text->lexer();
    QFont font = theme.codeFont();
    // Scintilla cannot turn ligatures off, and would show "/=" as "≠". It also knows only point sizes.
    font.setFamilies({"monospace"});
    font.setPointSizeF(font.pixelSize() * 72.0 / logicalDpiY());
    lexer->setDefaultPaper(theme.card);
    lexer->setPaper(theme.card);
    lexer->setFont(font);
    lexer->setColor(theme.text);
    lexer->setColor(theme.read, QsciLexerCPP::Keyword);
    lexer->setColor(theme.read, QsciLexerCPP::PreProcessor);
    lexer->setColor(theme.written, QsciLexerCPP::KeywordSet2);
    for (const int style : {QsciLexerCPP::Number, QsciLexerCPP::DoubleQuotedString, QsciLexerCPP::SingleQuotedString}) {
        lexer->setColor(theme.verified, style);
    }
    for (const int style :
         {QsciLexerCPP::Comment, QsciLexerCPP::CommentLine, QsciLexerCPP::CommentDoc, QsciLexerCPP::CommentLineDoc}) {
        lexer->setColor(theme.mutedText, style);
    }

    m_text->SendScintilla(QsciScintilla::SCI_STYLESETBACK, QsciScintilla::STYLE_DEFAULT, theme.card);
    m_text->SendScintilla(QsciScintilla::SCI_STYLESETFORE, annotationStyle, theme.problem);
    m_text->SendScintilla(QsciScintilla::SCI_STYLESETBACK, annotationStyle, theme.problemFill);
    m_text->SendScintilla(QsciScintilla::SCI_STYLESETFONT, annotationStyle, qPrintable(theme.font().family()));
    m_text->SendScintilla(QsciScintilla::SCI_STYLESETSIZE, annotationStyle, font.pointSize());
    m_text->setMarginsFont(font);
    m_text->setMarginWidth(0, "0000");
    m_text->setMarginsBackgroundColor(theme.card);
    m_text->setMarginsForegroundColor(theme.faint);
    m_text->setCaretForegroundColor(theme.text);
    m_text->setSelectionBackgroundColor(blend(theme.card, theme.read, 0.25));
    m_text->resetSelectionForegroundColor();
    m_text->setMatchedBraceBackgroundColor(theme.readFill);
    m_text->setMatchedBraceForegroundColor(theme.text);
    m_text->setUnmatchedBraceBackgroundColor(theme.problemFill);
    m_text->setUnmatchedBraceForegroundColor(theme.problem);
    m_text->setMarkerBackgroundColor(theme.writtenFill, currentLineMarker);
    m_text->setMarkerBackgroundColor(theme.problemFill, errorLineMarker);
    m_text->setMarkerBackgroundColor(theme.read, breakpointMarker);
    m_text->setMarkerBackgroundColor(theme.card, idleBreakpointMarker);
    m_text->setMarkerForegroundColor(theme.read, breakpointMarker);
    m_text->setMarkerForegroundColor(theme.read, idleBreakpointMarker);
}

std::string CodeEditor::bytes() const {
    const auto* first =
        static_cast<const char*>(m_text->SendScintillaPtrResult(QsciScintilla::SCI_GETCHARACTERPOINTER));
    return {first, static_cast<std::size_t>(m_text->length())};
}

void CodeEditor::setBytes(const std::string& bytes, bool undoable) {
    const QSignalBlocker blocker(this);
    if (bytes != this->bytes()) {
        const int line = caretLine() - 1;
        const int firstVisible = m_text->firstVisibleLine();
        m_text->beginUndoAction();
        m_text->SendScintilla(QsciScintilla::SCI_CLEARALL);
        m_text->SendScintilla(QsciScintilla::SCI_APPENDTEXT, bytes.size(), bytes.data());
        m_text->endUndoAction();
        m_text->setCursorPosition(undoable ? std::min(line, m_text->lines() - 1) : 0, 0);
        m_text->setFirstVisibleLine(undoable ? firstVisible : 0);
    }
    adoptIndentationWidth(m_text);
    // New lines end as the first one does.
    m_text->setEolMode(m_text->text(0).endsWith("\r\n") ? QsciScintilla::EolWindows : QsciScintilla::EolUnix);
    if (!undoable) {
        m_text->SendScintilla(QsciScintilla::SCI_EMPTYUNDOBUFFER);
    }
}

void CodeEditor::makeReadOnly() {
    m_text->setReadOnly(true);
}

void CodeEditor::goToLine(int line) {
    m_text->SendScintilla(QsciScintilla::SCI_GOTOPOS,
                          m_text->SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line - 1));
}

void CodeEditor::markCurrentLine(int line) {
    m_text->markerDeleteAll(currentLineMarker);
    if (line == 0) {
        return;
    }
    m_text->markerAdd(line - 1, currentLineMarker);
    if (!m_text->hasFocus()) {
        m_text->SendScintilla(QsciScintilla::SCI_ENSUREVISIBLEENFORCEPOLICY, line - 1);
    }
}

int CodeEditor::caretLine() const {
    int line = 0;
    int column = 0;
    m_text->getCursorPosition(&line, &column);
    return line + 1;
}

void CodeEditor::markBreakpoints(const std::map<int, bool>& lines) {
    m_text->setMarginSensitivity(0, true);
    m_text->setMarginSensitivity(1, true);
    m_text->markerDeleteAll(breakpointMarker);
    m_text->markerDeleteAll(idleBreakpointMarker);
    for (const auto& [line, isEnabled] : lines) {
        m_text->markerAdd(line - 1, isEnabled ? breakpointMarker : idleBreakpointMarker);
    }
}

void CodeEditor::annotate(const std::vector<Diagnostic>& diagnostics) {
    m_text->clearAnnotations();
    m_text->markerDeleteAll(errorLineMarker);
    // Scintilla does not wrap annotations.
    const qsizetype columns = std::max(30, (width() - 80) / QFontMetrics(themeOf(this).font()).horizontalAdvance('n'));
    std::map<int, QStringList> rowsByLine;
    std::set<std::pair<std::uint32_t, std::string>> seen;
    for (const Diagnostic& diagnostic : diagnostics) {
        QStringList& rows = rowsByLine[std::clamp(static_cast<int>(diagnostic.line), 1, m_text->lines()) - 1];
        if (!seen.emplace(diagnostic.line, diagnostic.message).second) {
            continue;
        }
        rows << QString();
        for (const QString& word : toQt(diagnostic.message).split(' ')) {
            if (rows.back().size() + word.size() > columns) {
                rows << QString();
            }
            rows.back() += ' ' + word;
        }
    }
    for (const auto& [line, rows] : rowsByLine) {
        m_text->markerAdd(line, errorLineMarker);
        m_text->annotate(line, rows.join('\n'), annotationStyle);
    }
}

} // namespace lanescope
