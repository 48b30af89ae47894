/* What anonymising does to a text. Every text field has one of these classes. */
#ifndef IBTRIAGE_MODEL_PRIVACY_H
#define IBTRIAGE_MODEL_PRIVACY_H

enum privacy {
    PRIVACY_UNSET,        /* a mistake, which a test finds; the text is withheld */
    PRIVACY_OWN_WORDS,    /* ibtriage wrote it: kept */
    PRIVACY_NAME,         /* each word gets a pseudonym */
    PRIVACY_LABEL,        /* kept if it is a panel label, and else a name */
    PRIVACY_VERSION,      /* the same for a version number */
    PRIVACY_FAULT_MARK,   /* and for a baseline's mark */
    PRIVACY_TOOL_MESSAGE, /* only the tool's name for the message is kept */
    PRIVACY_EVENT_TEXT,   /* only the event's type, and a fingerprint, are kept */
    PRIVACY_FREE_TEXT,    /* withheld */
};

#endif
