#include "ui/window/manual.h"

#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QImage>
#include <QPushButton>
#include <QTextBrowser>

namespace drover {

namespace {

class ManualBrowser : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant found = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return found;
        QImage image = QImage::fromData(found.toByteArray());
        image.setDevicePixelRatio(std::max(1.0, image.width() / 820.0));
        return image;
    }
};

} // namespace

void showManual(QWidget& parent) {
    auto* window = new QDialog(&parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(QObject::tr("Drover's manual"));
    auto* browser = new ManualBrowser;
    describe(*browser, "manual", QObject::tr("The manual"));
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(16);
    browser->setSource(QUrl("qrc:/manual/README.md"));
    QPushButton* back = makeButton(QObject::tr("Back"), QObject::tr("Go to the page before"), "manualBack");
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    auto* column = new QVBoxLayout(window);
    column->addWidget(back, 0, Qt::AlignLeft);
    column->addWidget(browser);
    window->resize(920, 680);
    window->show();
}

} // namespace drover
