<Ui>
  <StatusBar name="TallyBar" parent="UIParent" hidden="true" minValue="0" maxValue="10">
    <Size><AbsDimension x="100" y="12"/></Size>
    <Anchors><Anchor point="CENTER"/></Anchors>
    <Layers><Layer level="OVERLAY"><FontString name="$parentText" inherits="GameFontNormal"/></Layer></Layers>
    <Scripts>
      <OnLoad>this:RegisterEvent("SPELL_GO_SELF")</OnLoad>
      <OnEvent>Tally_OnEvent()</OnEvent>
    </Scripts>
  </StatusBar>
</Ui>
