<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-examples</artifactId>
  <description>Single-file programs. They run from source; the build only checks them.</description>

  <properties>
    <!-- A compact source file has no package. Records here carry arrays, and are never compared. -->
    <errorprone>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF -Xep:ArrayRecordComponent:OFF</errorprone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-distribution</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${project.basedir}</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <includes>
            <include>*.java</include>
          </includes>
          <compilerArgs combine.children="append">
            <arg>--module-path</arg>
            <arg>${project.basedir}/../lib/gamelan.jar${path.separator}${project.basedir}/../lib/jspecify.jar</arg>
            <arg>--add-modules=org.gamelan</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <!-- Waits for the jars in lib. -->
          <execution>
            <id>default-compile</id>
            <phase>process-classes</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
