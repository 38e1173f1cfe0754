#include "ui/pages/present/presentation.h"

#include "ui/figure/heading.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/pages/present/caption_band.h"
#include "ui/panels/diagram/diagram_view.h"
#include "ui/panels/source/current_source.h"
#include "ui/panels/source/listing.h"
#include "ui/panels/stage/progress_pill.h"
#include "ui/panels/toolbar/verdict_button.h"
#include "ui/panels/transport/player.h"

#include <QShortcut>
#include <QStyle>

namespace lanescope {
namespace {

/// Lengths on a screen of 1920 by 1080. Others scale them.
namespace hall {
constexpr QSizeF screen(1920, 1080);
constexpr double captionSize = 36;
constexpr double detailSize = 22;
/// Of the listing, whose own text has 16 pixels.
constexpr double codeScale = 1.5;
/// Gives values about 28 pixels.
constexpr double diagramScale = 1.75;
constexpr double captionHeight = 96;
constexpr double codeHeight = 198;
constexpr double margin = 32;
constexpr double codeShare = 0.68;
} // namespace hall

} // namespace

Presentation::Presentation(Session* session, QWidget* parent)
    : QWidget(parent), m_session(session), m_cursor(&session->cursor), m_player(new Player(m_cursor, this)),
      m_diagram(new DiagramView(m_cursor)),
      m_caption(new CaptionBand("caption", Qt::AlignLeft | Qt::AlignVCenter, QFont::DemiBold)),
      m_detail(new CaptionBand("detail", Qt::AlignRight | Qt::AlignTop, QFont::Normal)),
      m_outcome(new CaptionBand("outcome", Qt::AlignRight | Qt::AlignVCenter, QFont::DemiBold)), m_listing(new Listing),
      m_progress(new ProgressPill(&session->runs)) {
    setObjectName("presentation");
    setAccessibleName("Presentation");
    setFocusProxy(m_diagram);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_diagram, m_caption, m_detail, m_outcome, m_listing, m_progress}) {
        part->setParent(this);
    }
    m_progress->hide();
    m_diagram->setObjectName("presentedDiagram");
    m_listing->setFocusPolicy(Qt::NoFocus);
    m_listing->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addKeys();

    connect(m_diagram, &DiagramView::groupRequested, &session->runs, &Runs::traceGroups);
    connect(m_diagram, &DiagramView::inputEdited, &session->choices, &Choices::setInputCell);
    connect(m_cursor, &Cursor::positionChanged, this, &Presentation::refresh);
    connect(m_cursor, &Cursor::pictureChanged, this, &Presentation::showWords);
    connect(m_diagram, &DiagramView::focusChanged, this, &Presentation::showWords);
    connect(m_cursor, &Cursor::findingChanged, this, &Presentation::refresh);
    connect(&session->runs, &Runs::stateChanged, this, &Presentation::showWords);
    connect(&session->messages, &Messages::reported, this,
            [this](const QString& message) { m_outcome->setText(message, &Theme::problem); });
    followTheme(this, [this](const Theme&) { layOut(); });
    refresh();
}

void Presentation::addKeys() {
    const auto add = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
        // A button that is held a little too long must not give the answer away.
        addShortcut(this, keys, action)->setAutoRepeat(false);
    };
    add({Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}, [this] { forward(); });
    add({Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up, Qt::Key_Backspace}, [this] { back(); });
    add({Qt::CTRL | Qt::Key_Right}, [this] { m_player->step(Stride::Pass, Direction::Forward); });
    add({Qt::CTRL | Qt::Key_Left}, [this] { m_player->step(Stride::Pass, Direction::Backward); });
    for (const FoldMove move : {FoldMove::Into, FoldMove::Over, FoldMove::Out}) {
        add(keysFor(move), [this, move] { stepByFold(move); });
    }
    add({Qt::Key_Home}, [this] { m_player->goToEnd(Direction::Backward); });
    add({Qt::Key_End}, [this] { m_player->goToEnd(Direction::Forward); });
}

void Presentation::setPredicting(bool predicting) {
    m_predicting = predicting;
    if (m_asked && !predicting) {
        forward();
    }
    showWords();
}

void Presentation::withdrawQuestion() {
    if (m_asked) {
        m_cursor->setPosition(m_cursor->timeline().move(*m_asked, Stride::Statement, Direction::Backward));
    }
}

void Presentation::forward() {
    if (!m_cursor->hasPasses()) {
        return;
    }
    const Position here = m_cursor->position();
    const Position next = m_cursor->timeline().move(here, Stride::Statement, Direction::Forward);
    if (m_asked) {
        ask({});
        m_player->travelTo(here);
        refresh();
    } else if (const std::optional<std::size_t> finding = findingToCome()) {
        m_cursor->setFinding(finding);
    } else if (m_predicting && next != here && !questionAt(next).isEmpty()) {
        ask(next);
        m_cursor->setPosition(next);
    } else {
        m_player->step(Stride::Statement, Direction::Forward);
    }
}

void Presentation::stepByFold(FoldMove move) {
    if (!m_cursor->timeline().allows(m_cursor->position(), move)) {
        if (move == FoldMove::Over) {
            forward();
        }
        return;
    }
    ask({});
    m_player->step(move);
    if (m_predicting && move != FoldMove::Out && !questionAt(m_cursor->position()).isEmpty()) {
        ask(m_cursor->position());
        m_player->arrive();
        refresh();
    }
}

void Presentation::back() {
    if (m_cursor->finding()) {
        m_cursor->setFinding({});
    } else {
        m_player->step(Stride::Statement, Direction::Backward);
    }
}

void Presentation::ask(std::optional<Position> position) {
    m_asked = position;
    m_diagram->setWithheld(position.has_value());
}

QString Presentation::questionAt(Position position) const {
    const diagram::DataFlow& flow = m_diagram->scene()->flow(position.pass);
    if (!position.step || flow.actions.empty()) {
        return {};
    }
    const std::optional<StepIndex> first = m_cursor->timeline().firstStepAt(position);
    const diagram::Action& action = flow.actions[*position.step];
    QStringList names;
    for (const diagram::Access& write : action.writes) {
        const diagram::Value& value = flow.values[write.value];
        const QString name = toQt(flow.memories[value.memory].name);
        if (value.content == diagram::Value::Content::Known && !names.contains(name)) {
            names << name;
        }
    }
    // The step's own caption could quote the answer.
    if (!names.isEmpty()) {
        return QString(first ? "What will all these steps leave in %1?" : "What will the marked line put in %1?")
            .arg(names.join(" and "));
    }
    const bool tests =
        std::ranges::any_of(action.readings, [](const diagram::Reading& read) { return read.outcome.has_value(); });
    return tests ? "For which values will the marked test hold?" : QString();
}

std::optional<std::size_t> Presentation::findingToCome() const {
    const Recording& recording = *m_cursor->recording();
    const std::optional<std::size_t> shown = m_cursor->finding();
    const Timeline& timeline = m_cursor->timeline();
    for (std::size_t index = shown ? *shown + 1 : 0; index < recording.findings.size(); ++index) {
        // One that has no step among the traced groups comes after the last.
        const std::optional<Position> place = positionOf(recording, recording.findings[index]);
        if ((place ? timeline.stopAt(*place) : timeline.stops().size() - 1) == timeline.stopAt(m_cursor->position())) {
            return index;
        }
    }
    return {};
}

void Presentation::refresh() {
    if (m_asked && (m_asked != m_cursor->position() || !m_cursor->hasPasses())) {
        ask({});
    }
    showWords();
    showSource();
}

void Presentation::showWords() {
    m_outcome->setText(m_asked ? "Next shows the answer" : m_predicting ? "Predicting" : "", &Theme::written);
    if (m_diagram->scene() == nullptr) {
        const std::optional<RunFailure>& failure = m_session->runs.failure();
        m_caption->setText(failure ? toQt(failure->message) : "Running…", failure ? &Theme::problem : &Theme::text);
        m_detail->setText("Escape leaves the presentation", &Theme::mutedText);
        return;
    }
    const diagram::Heading heading = diagram::headingOf(*m_diagram->scene(), m_cursor->timeline(),
                                                        {.position = m_cursor->position(),
                                                         .finding = m_cursor->finding(),
                                                         .cost = m_asked ? CostView() : m_cursor->costView(),
                                                         .withheld = m_asked.has_value(),
                                                         .picture = m_cursor->picture(),
                                                         .focus = m_diagram->moment().focus});
    if (m_asked) {
        m_caption->setText(questionAt(*m_asked), &Theme::written);
    } else {
        m_caption->setText(heading.caption.simplified(), heading.isProblem ? &Theme::problem : &Theme::text);
    }
    m_detail->setText(heading.detail, heading.isProblem ? &Theme::text : &Theme::mutedText);

    // The verdict quotes the result, so it waits for the end.
    const Recording& recording = *m_cursor->recording();
    if (!m_asked && (recording.verdict || isFaulty(recording)) &&
        !m_player->canMove(Stride::Statement, Direction::Forward)) {
        m_outcome->setText(verdictWords(recording), isFaulty(recording)     ? &Theme::problem
                                                    : isVerified(recording) ? &Theme::verified
                                                                            : &Theme::text);
    }
}

void Presentation::showSource() {
    m_listing->setVisible(m_cursor->hasPasses());
    if (m_cursor->hasPasses()) {
        showPositionIn(*m_listing, *m_cursor);
    }
}

void Presentation::layOut() {
    const Theme& theme = themeOf(this);
    const double unit = std::min(width() / hall::screen.width(), height() / hall::screen.height());
    const auto pixels = [&](double length) { return theme.scaled(unit * length); };
    const int margin = static_cast<int>(unit * hall::margin);
    const int top = pixels(hall::captionHeight);
    // Larger text shows fewer lines, and leaves the diagram its room.
    const int band = static_cast<int>(unit * hall::codeHeight);
    const int bottom = height() - band;
    const int codeWidth = static_cast<int>(hall::codeShare * width());

    m_caption->setGeometry(margin, 0, width() - 2 * margin, top);
    m_diagram->setGeometry(0, top, width(), bottom - top);
    m_listing->setGeometry(0, bottom + 1, codeWidth, band - 1);
    const QRect side =
        QRect(codeWidth, bottom, width() - codeWidth, band).marginsRemoved({margin, margin / 2, margin, 4});
    m_detail->setGeometry(side.adjusted(0, 0, 0, -side.height() / 3));
    m_outcome->setGeometry(side.adjusted(0, 2 * side.height() / 3, 0, 0));
    m_progress->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter,
                                                m_progress->sizeHint().expandedTo({width() / 3, 0}), rect()));

    m_caption->setTextSize(unit * hall::captionSize);
    m_detail->setTextSize(unit * hall::detailSize);
    m_outcome->setTextSize(unit * hall::detailSize * 1.25);
    m_diagram->setBareScale(std::max(1.0, unit * hall::diagramScale));
    Theme large = theme;
    large.textScale *= std::max(0.75, unit * hall::codeScale);
    setTheme(m_listing, large);
}

void Presentation::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void Presentation::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themeOf(this);
    const int bottom = m_diagram->geometry().bottom() + 1;
    QPainter painter(this);
    painter.fillRect(rect(), theme.card);
    painter.fillRect(0, bottom, width(), height() - bottom, theme.inset);
    painter.fillRect(0, bottom, width(), 1, theme.border);
}

} // namespace lanescope
