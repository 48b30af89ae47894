AC_PREREQ([2.69])
AC_INIT([ibtriage], [0.3.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config (pkgconf) before running autoreconf])])
PKG_PROG_PKG_CONFIG

dnl NEED_LIBRARY(VARIABLE, pkg-config module, Debian package, Fedora package)
AC_DEFUN([NEED_LIBRARY],
  [PKG_CHECK_MODULES([$1], [$2], [],
    [AC_MSG_ERROR([$2 is missing: install $3 (Debian, Ubuntu) or $4 (Fedora, RHEL)])])
   DEPENDENCY_CFLAGS="$DEPENDENCY_CFLAGS $$1_CFLAGS"
   DEPENDENCY_LIBS="$DEPENDENCY_LIBS $$1_LIBS"])

NEED_LIBRARY([ARCHIVE], [libarchive >= 3.3.3], [libarchive-dev], [libarchive-devel])
NEED_LIBRARY([PCRE2], [libpcre2-8 >= 10.30], [libpcre2-dev], [pcre2-devel])
NEED_LIBRARY([XML], [libxml-2.0 >= 2.9], [libxml2-dev], [libxml2-devel])
NEED_LIBRARY([JANSSON], [jansson >= 2.11], [libjansson-dev], [jansson-devel])
NEED_LIBRARY([CRYPTO], [libcrypto >= 1.1], [libssl-dev], [openssl-devel])
NEED_LIBRARY([SQLITE], [sqlite3 >= 3.26], [libsqlite3-dev], [sqlite-devel])
AC_SEARCH_LIBS([log10], [m])
AC_CHECK_LIB([csv], [csv_init], [DEPENDENCY_LIBS="$DEPENDENCY_LIBS -lcsv"],
  [AC_MSG_ERROR([libcsv is missing: install libcsv-dev (Debian, Ubuntu) or libcsv-devel (Fedora, EPEL)])])
AC_ARG_WITH([isal], [AS_HELP_STRING([--without-isal], [read gzip with zlib, which is slower])], [],
  [PKG_CHECK_EXISTS([libisal >= 2.28], [with_isal=yes], [with_isal=no])])
AS_IF([test "$with_isal" = no],
  [NEED_LIBRARY([ZLIB], [zlib], [zlib1g-dev], [zlib-devel])],
  [NEED_LIBRARY([ISAL], [libisal >= 2.28], [libisal-dev], [isa-l-devel])])
AM_CONDITIONAL([WITH_ISAL], [test "$with_isal" != no])
AC_SUBST([DEPENDENCY_CFLAGS])
AC_SUBST([DEPENDENCY_LIBS])

PKG_CHECK_MODULES([CMOCKA], [cmocka >= 1.1], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [strict warnings, as errors (for development)])])
WARNING_CFLAGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes],
  [WARNING_CFLAGS="$WARNING_CFLAGS -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2"
   WARNING_CFLAGS="$WARNING_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings"
   WARNING_CFLAGS="$WARNING_CFLAGS -Wcast-qual -Wundef -Wvla -Werror"])
AC_SUBST([WARNING_CFLAGS])

dnl gcc copies a span as one vector just after writing it as two words, which stalls the parsers.
users_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS -Werror -fno-tree-slp-vectorize"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [AC_SUBST([TUNING_CFLAGS], [-fno-tree-slp-vectorize])])
CFLAGS=$users_CFLAGS

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
