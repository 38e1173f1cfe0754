#include "ui/panels/inquiry/inquiry_card.h"

#include "core/analysis/inquiry/account.h"
#include "core/analysis/phrases.h"
#include "core/recording/access.h"
#include "core/recording/narration.h"
#include "core/recording/wording.h"
#include "ui/kit/controls/controls.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSpinBox>

namespace lanescope {
namespace {

constexpr std::size_t mostOperandsListed = 8;
constexpr qsizetype mostAccessesListed = 6;

QString describeActivity(const Recording& recording, const WorkItem& item, Position position) {
    if (position.pass != item.pass) {
        return QString("It runs in pass %1 only.").arg(item.pass.value + 1);
    }
    if (!position.step) {
        return "It has not started.";
    }
    const Trace& trace = *recording.passes[item.pass].trace;
    const Step& step = trace.steps[*position.step];
    bool takesPart = false;
    QStringList accesses;
    for (EventIndex index = step.firstEvent; index < step.endEvent; ++index) {
        if (trace.events[index].group != item.group || trace.events[index].item != item.item) {
            continue;
        }
        takesPart = true;
        if (const Site& site = siteAt(recording, {item.pass, index}); isAccess(site.kind)) {
            accesses << toQt(nameAction(site) + " " + titleOf(recording, {item.pass, index}));
        }
    }
    if (!takesPart) {
        return "It is idle in this step.";
    }
    if (accesses.isEmpty()) {
        return "It takes part in this step, and touches no memory.";
    }
    return "It " + accesses.mid(0, mostAccessesListed).join(", ") +
           (accesses.size() > mostAccessesListed ? ", …" : ".");
}

QString listVariables(const Recording& recording, const WorkItem& item, Position position) {
    if (position.pass != item.pass) {
        return {};
    }
    QStringList lines;
    for (const VariableValues& variable : variablesAt(recording, position, item.group)) {
        if (const std::string& value = variable.values[item.item.value]; !value.empty()) {
            lines << toQt(recording.program->objects[variable.variable].name + " = " + value);
        }
    }
    return lines.join('\n');
}

} // namespace

InquiryCard::InquiryCard(Cursor* cursor, Inquirer* inquirer)
    : m_cursor(cursor), m_inquirer(inquirer), m_column(new QVBoxLayout), m_item(new QSpinBox),
      m_previous(makeButton({}, "previousOfSubject", "link")), m_next(makeButton({}, "nextOfSubject", "link")),
      m_follow(makeButton("Follow writer", "followWriter", "link")), m_buttons(makeButtons()) {
    setObjectName("inquiry");
    QPushButton* close = makeButton("Close", "closeInquiry", "quiet");
    close->setToolTip("Close (Esc)");
    close->setShortcut(Qt::Key_Escape);
    addToHeader(close);
    addToBody(makeFrame("rule"), 0);
    m_column->setContentsMargins(16, 8, 10, 4);
    m_column->setSpacing(4);
    QScrollArea* page = makeScrollingPage(m_column);
    page->setAccessibleName("The answer");
    addToBody(page);
    addToBody(m_buttons, 0);
    hide();

    connect(close, &QPushButton::clicked, inquirer, &Inquirer::dismiss);
    connect(inquirer, &Inquirer::inquiryChanged, this, &InquiryCard::refresh);
    connect(cursor, &Cursor::positionChanged, this, &InquiryCard::followPosition);
    connect(inquirer, &Inquirer::foundNothing, this, [this](const QString& title, const QString& explanation) {
        setTitle(title);
        addText(explanation.toStdString(), "", "nothingFound");
        m_column->addStretch();
        setShown(true);
    });
}

QWidget* InquiryCard::makeButtons() {
    m_item->setObjectName("followedItem");
    m_item->setAccessibleName("Work-item to follow");
    m_item->setToolTip("Type the number of another work-item of this group, or press Up and Down");
    m_item->setPrefix("Work-item ");
    m_item->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_item->setLocale(QLocale::c());
    m_item->setKeyboardTracking(false);
    m_follow->setToolTip("Follow the work-item that wrote it");
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(10, 2, 10, 2);
    row->setSpacing(4);
    row->addWidget(m_previous);
    row->addWidget(m_next);
    row->addStretch();
    row->addWidget(m_follow);
    row->addWidget(m_item);
    connect(m_previous, &QPushButton::clicked, this, [this] { m_inquirer->runToNearest(Direction::Backward); });
    connect(m_next, &QPushButton::clicked, this, [this] { m_inquirer->runToNearest(Direction::Forward); });
    connect(m_follow, &QPushButton::clicked, m_inquirer, &Inquirer::followWorkItem);
    connect(m_item, &QSpinBox::valueChanged, this, [this](int number) {
        if (const WorkItem* item = m_inquirer->inquiry() ? m_inquirer->inquiry()->workItem() : nullptr) {
            m_inquirer->ask(WorkItem{item->pass, item->group, ItemIndex(number)});
        }
    });
    return buttons;
}

void InquiryCard::setShown(bool shown) {
    setVisible(shown);
    emit shownChanged(shown);
}

void InquiryCard::refresh() {
    const Inquiry* inquiry = m_inquirer->inquiry().get();
    clearLayout(m_column);
    m_activity = m_variables = nullptr;
    m_buttons->setVisible(inquiry != nullptr);
    if (inquiry != nullptr) {
        const WorkItem* item = inquiry->workItem();
        m_previous->setText(item != nullptr ? "Its previous step" : "Previous write");
        m_next->setText(item != nullptr ? "Its next step" : "Next write");
        m_item->setVisible(item != nullptr);
        m_follow->setVisible(inquiry->event().has_value());
        if (item != nullptr) {
            describeWorkItem(inquiry->recording(), *item);
        } else {
            describeCell(*inquiry);
        }
        m_column->addStretch();
        followPosition();
    }
    setShown(inquiry != nullptr);
}

void InquiryCard::followPosition() {
    const Inquiry* inquiry = m_inquirer->inquiry().get();
    if (inquiry == nullptr) {
        return;
    }
    m_previous->setEnabled(m_inquirer->nearest(Direction::Backward).has_value());
    m_next->setEnabled(m_inquirer->nearest(Direction::Forward).has_value());
    if (const WorkItem* item = inquiry->workItem(); item != nullptr && m_activity != nullptr) {
        m_activity->setText(describeActivity(inquiry->recording(), *item, m_cursor->position()));
        m_variables->setText(listVariables(inquiry->recording(), *item, m_cursor->position()));
    }
}

void InquiryCard::describeCell(const Inquiry& inquiry) {
    const Account account = accountOf(inquiry);
    setTitle(toQt(account.title));
    addText(account.writer, "", "writer");
    if (const auto* cell = std::get_if<BufferCell>(&inquiry.subject());
        cell != nullptr && !inquiry.event() && mayHaveUntracedWriter(inquiry.recording(), *cell)) {
        QPushButton* trace = makeButton("Go to the write", "traceWriter", "link");
        connect(trace, &QPushButton::clicked, this, &InquiryCard::writerWanted, Qt::QueuedConnection);
        m_column->addWidget(trace, 0, Qt::AlignLeft);
    }
    addText(account.gap, "remark", "gap");
    addText(account.statement, "code", "statement");
    addOperands(account.operands);
    addText(account.behind, "behind", "behind");
    addText(account.ahead, "ahead", "ahead");
}

void InquiryCard::addOperands(const std::vector<std::pair<std::string, Subject>>& operands) {
    constexpr std::size_t widestRow = 32;
    QHBoxLayout* row = nullptr;
    std::size_t width = 0;
    for (std::size_t place = 0; place < std::min(operands.size(), mostOperandsListed); ++place) {
        width += operands[place].first.size();
        if (row == nullptr || width > widestRow) {
            auto* holder = new QWidget;
            holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            row = new QHBoxLayout(holder);
            row->setContentsMargins(0, 0, 0, 0);
            row->setSpacing(4);
            row->addWidget(makeLabel(place == 0 ? "From" : "and"));
            row->addStretch();
            m_column->addWidget(holder);
            width = operands[place].first.size();
        }
        QPushButton* button = makeButton(toQt(operands[place].first), "operand", "link");
        connect(button, &QPushButton::clicked, this,
                [this, subject = operands[place].second] { m_inquirer->ask(subject); });
        row->insertWidget(row->count() - 1, button);
    }
    if (operands.size() > mostOperandsListed) {
        addText("and " + countOf(operands.size() - mostOperandsListed, "more value"), "", "");
    }
}

void InquiryCard::describeWorkItem(const Recording& recording, const WorkItem& item) {
    setTitle(toQt(capitalised(nameWorkItem(recording, item))));
    m_activity = addText(" ", "", "activity");
    m_variables = addText(" ", "code", "itemVariables");
    const QSignalBlocker quiet(m_item);
    m_item->setRange(0, static_cast<int>(recording.passes[item.pass].trace->groupSize) - 1);
    m_item->setValue(static_cast<int>(item.item.value));
}

QLabel* InquiryCard::addText(const std::string& text, const char* role, const char* name) {
    if (text.empty()) {
        return nullptr;
    }
    QLabel* label = makeParagraph(toQt(text), role);
    label->setObjectName(name);
    m_column->addWidget(label);
    return label;
}

} // namespace lanescope
