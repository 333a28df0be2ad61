; The Windows installer. It installs for one user, so it needs no administrator, and it never touches the data.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode ; a Wine with no 32-bit half runs no other
!else
  Unicode true
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib
Name "Upcard"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Upcard"
BrandingText "Upcard ${VERSION}"

!include MUI2.nsh
!define START "$INSTDIR\Start Upcard.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Upcard"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Upcard ${VERSION}, for you alone.$\n$\nIf you have used Upcard before, your tables are kept."
!define MUI_FINISHPAGE_TEXT "Upcard is in the Start menu and on your desktop. It opens in your browser.$\n$\nIf Windows asks whether Upcard may use your network, allow it. That is how the players' phones get in."
!define MUI_FINISHPAGE_RUN "${START}"
!define MUI_FINISHPAGE_RUN_TEXT "Start Upcard"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your tables are kept, in case you install it again."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilQuit PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION "Upcard is running. Open it, choose Quit on the GM's screen, and then press Retry." /SD IDCANCEL IDRETRY +2
    Abort "Upcard is still running, so nothing was changed."
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilQuit "${START}"
  !insertmacro WaitUntilQuit "$INSTDIR\upcard.exe"
  Delete "${START}"
  Delete "$INSTDIR\upcard.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Upcard.lnk" "${START}"
  CreateShortcut "$DESKTOP\Upcard.lnk" "${START}"
  WriteRegStr HKCU "${LISTING}" DisplayName "Upcard"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${START}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Upcard.lnk"
  Delete "$DESKTOP\Upcard.lnk"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
