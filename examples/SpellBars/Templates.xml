<Ui xmlns="http://www.blizzard.com/wow/ui/">
  <StatusBar name="SpellBarsTemplate" virtual="true" hidden="true" minValue="0" maxValue="1">
    <Size><AbsDimension x="200" y="14"/></Size>
    <Layers>
      <Layer level="OVERLAY">
        <FontString name="$parentName" inherits="GameFontHighlight">
          <Anchors><Anchor point="LEFT"/></Anchors>
        </FontString>
        <FontString name="$parentTime" inherits="GameFontHighlight">
          <Anchors><Anchor point="RIGHT"/></Anchors>
        </FontString>
      </Layer>
    </Layers>
    <BarTexture file="Interface\TargetingFrame\UI-StatusBar"/>
    <BarColor r="0.7" g="0.55" b="1"/>
    <Scripts>
      <OnUpdate>SpellBars_Draw(this)</OnUpdate>
    </Scripts>
  </StatusBar>
</Ui>
