# Build it from the release tarball: rpmbuild -tb ibtriage-VERSION.tar.gz
Name:           ibtriage
Version:        0.3.0
Release:        1%{?dist}
Summary:        Say what broke in an InfiniBand fabric, from captured dumps
License:        BSD-2-Clause
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc make pkgconfig
BuildRequires:  isa-l-devel jansson-devel libarchive-devel libcsv-devel libxml2-devel sqlite-devel
BuildRequires:  openssl-devel pcre2-devel
BuildRequires:  bsdtar diffutils jq libcmocka-devel tzdata
Requires:       tzdata
Suggests:       infiniband-diags

%description
ibtriage compares captures of an InfiniBand fabric by GUID, joins UFM's events,
and reports the cause, the port, the proof and the next step. It needs no
adapter, no network and no root.

%prep
%autosetup

%build
%configure
%make_build

%check
%make_build check

%install
%make_install

%files
%license LICENSE
%doc README.md
%{_bindir}/ibtriage
%{_bindir}/ibtriage-collect
%{_datadir}/ibtriage/
%{_datadir}/bash-completion/completions/ibtriage
%{_datadir}/zsh/site-functions/_ibtriage
%{_mandir}/man[157]/ibtriage*
